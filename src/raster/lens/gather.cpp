// The lens's first pass: keeps a band's light, and filters it down for scattering.
#include <algorithm>

#include "raster/lens/lens_pass.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/lens/gather.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/lens/filter-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats keep_light(const int32_t* in, uint16_t* out) {
    const hn::Rebind<uint16_t, hn::ScalableTag<int32_t>> narrow;
    const Floats light = hn::ConvertTo(f32, hn::Load(i32, in));
    const Ints bits = hn::Sub(hn::BitCast(i32, light), hn::Set(i32, StoredLight::exponent_bias));
    const auto kept = hn::DemoteTo(narrow, hn::ShiftRight<StoredLight::dropped_bits>(bits));
    // Past the cache, so that the band stays in it. Such a store takes at least 128 bits.
    if constexpr (lanes >= 8) {
        hn::Stream(kept, narrow, out);
    } else {
        hn::Store(kept, narrow, out);
    }
    return light;
}

// Halving with the weights 1 2 1 keeps a moving point's centre of light.
template <int step>
HWY_INLINE void reduce_row(const float* in, float* half, int samples, float* out) {
    if constexpr (step == 2) return halve_row<tent_filter>(in, samples, out);
    halve_row<tent_filter>(in, 2 * samples, half);
    halve_row<tent_filter>(half, samples, out);
}

void keep_plane(HdrBand& band, int plane, StoredLight& light) {
    const int width = band.width();
    const Ints blank = hn::Set(i32, band.background[static_cast<size_t>(plane)]);
    for (int y = 0; y < band.rows(); ++y) {
        int32_t* const in = band.at(0, y) + plane * band.plane_stride();
        uint16_t* const out = light.row(plane, band.top() + y);
        for (int x = 0; x < width; x += row_step) {
            keep_light(in + x, out + x);
            hn::Store(blank, i32, in + x);
        }
    }
}

// Each group of rows is shared between the samples above and below it.
template <int step>
void keep_and_filter_plane(HdrBand& band, int plane, StoredLight& light, Scatter& scatter,
                           FloatPlane& scratch, float* overlap) {
    FloatPlane& samples = scatter.plane(static_cast<size_t>(plane));
    const int width = band.width();
    const Ints blank = hn::Set(i32, band.background[static_cast<size_t>(plane)]);
    const float* const column_weights = scatter.column_weights();
    float* const above = scratch.row(0);
    float* const below = scratch.row(1);
    std::fill_n(below, scratch.width(), 0.0F);
    for (int top = 0; top < band.rows(); top += step) {
        int32_t* in[step];
        uint16_t* out[step];
        Floats up[step];
        Floats down[step];
        for (int j = 0; j < step; ++j) {
            // The picture's last row stands in for those past it, with no weight.
            const int y = std::min(top + j, band.rows() - 1);
            const float weight =
                y == top + j ? scatter.row_weight(band.top() + y) / (step * step) : 0;
            in[j] = band.at(0, y) + plane * band.plane_stride();
            out[j] = light.row(plane, band.top() + y);
            up[j] = splat(weight * static_cast<float>(step - j));
            down[j] = splat(weight * static_cast<float>(j));
        }
        for (int x = 0; x < width; x += row_step) {
            Floats upper = hn::Mul(keep_light(in[0] + x, out[0] + x), up[0]);
            Floats lower = hn::Zero(f32);
#pragma GCC unroll 4
            for (int j = 1; j < step; ++j) {
                const Floats row = keep_light(in[j] + x, out[j] + x);
                upper = hn::MulAdd(row, up[j], upper);
                lower = hn::MulAdd(row, down[j], lower);
            }
            for (int32_t* const row : in) hn::Store(blank, i32, row + x);
            const Floats weight = hn::Load(f32, column_weights + x);
            hn::Store(hn::MulAdd(upper, weight, hn::Load(f32, below + x)), f32, above + x);
            hn::Store(hn::Mul(lower, weight), f32, below + x);
        }
        reduce_row<step>(above, scratch.row(2), samples.width(),
                         samples.row((band.top() + top) / step));
    }
    reduce_row<step>(below, scratch.row(2), samples.width(), overlap);
}

// A colour fringe reads past the picture's sides.
void repeat_sides(const HdrBand& band, int plane, StoredLight& light) {
    for (int y = band.top(); y < band.top() + band.rows(); ++y) {
        uint16_t* const row = light.row(plane, y);
        std::fill_n(row - light.margin(), light.margin(), row[0]);
        std::fill_n(row + band.width(), light.margin(), row[band.width() - 1]);
    }
}

}  // namespace

void store_planes(HdrBand& band, LensFrame& frame, FloatPlane& scratch, FloatPlane& overlaps) {
    for (int plane = 0; plane < (frame.has_alpha ? 4 : 3); ++plane) {
        if (plane < 3 && frame.scatters()) {
            (frame.scatter->step() == 2
                 ? keep_and_filter_plane<2>
                 : keep_and_filter_plane<4>)(band, plane, frame.light, *frame.scatter, scratch,
                                             overlaps.row(3 * (band.top() / band_rows) + plane));
        } else {
            keep_plane(band, plane, frame.light);
        }
        if (frame.light.margin() > 0) repeat_sides(band, plane, frame.light);
    }
    hwy::FlushStream();
    band.is_blank = band.rows() == band_rows;
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(store_planes);

void store_band(HdrBand& band, LensFrame& frame, FloatPlane& scratch, FloatPlane& overlaps) {
    HWY_DYNAMIC_DISPATCH(store_planes)(band, frame, scratch, overlaps);
}
}  // namespace starwheel
#endif
