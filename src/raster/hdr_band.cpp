#include "raster/hdr_band.h"

#include <algorithm>

#include "base/avx512.h"
#include "raster/low_res_band.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/hdr_band.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/planar-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

template <class Visit>
HWY_INLINE void for_each_vector(HdrBand& band, bool has_alpha, const Visit& visit) {
    const int width = band.width();
    for (int y = 0; y < band.rows(); ++y) {
        for (int plane = 0; plane < (has_alpha ? 4 : 3); ++plane) {
            int32_t* const row = band.at(0, y) + plane * band.plane_stride();
            for (int x = 0; x < width; x += row_step) visit(plane, row + x);
        }
    }
}

void fill_planes(HdrBand& band, bool has_alpha) {
    const auto values = band.background;
    for_each_vector(band, has_alpha, [&](int plane, int32_t* place) HWY_ATTR {
        hn::Store(hn::Set(i32, values[static_cast<size_t>(plane)]), i32, place);
    });
}

void merge_band(Band& from, float gain, bool has_alpha, HdrBand& band) {
    int32_t* const origin = band.at(0, 0);
    const ptrdiff_t plane_stride = band.plane_stride();
    take_lit_vectors(from, [=](const LinearRgba16* pixels, int x, int y) HWY_ATTR {
        const Planar light = load_planar(pixels);
        composite({hn::Mul(light.red, splat(gain)), hn::Mul(light.green, splat(gain)),
                   hn::Mul(light.blue, splat(gain)), light.coverage},
                  true, has_alpha, origin + y * plane_stride * HdrBand::planes + x, plane_stride);
    });
}

void clip_planes(HdrBand& band, bool has_alpha) {
    for_each_vector(band, has_alpha, [](int /*plane*/, int32_t* place) HWY_ATTR {
        hn::Store(hn::Min(hn::Load(i32, place), hn::Set(i32, white_light)), i32, place);
    });
}

void spread_hdr(HdrBand& samples, HdrBand& band) {
    constexpr int step = WideGlow::step;
    const Upsampler between_samples(step);
    const int width = band.width();
    const ptrdiff_t stride = band.stride();
    for (int y = 0; y < band.rows(); y += step) {
        for (int plane = 0; plane < 3; ++plane) {
            const int32_t* const upper = samples.at(0, y / step) + plane * samples.plane_stride();
            const int32_t* const lower = upper + samples.stride();
            int32_t* const out = band.at(0, y) + plane * band.plane_stride();
            for (int x = 0; x < width; x += row_step) {
                const Ints above = hn::LoadU(i32, upper + x / step);
                const Ints below = hn::LoadU(i32, lower + x / step);
                if (hn::AllTrue(i32, hn::Eq(hn::Or(above, below), hn::Zero(i32)))) continue;
                const Floats top = between_samples(hn::ConvertTo(f32, above));
                const Floats change = hn::Sub(between_samples(hn::ConvertTo(f32, below)), top);
                for (int row = 0; row < step; ++row) {
                    const Floats light =
                        hn::MulAdd(change, splat(static_cast<float>(row) / step), top);
                    int32_t* const place = out + row * stride + x;
                    hn::Store(add_hdr(hn::Load(i32, place), to_hdr(light)), i32, place);
                }
            }
        }
    }
    fill_planes(samples, false);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(fill_planes);
HWY_EXPORT(merge_band);
HWY_EXPORT(clip_planes);
HWY_EXPORT(spread_hdr);

void fill_background(HdrBand& band, bool has_alpha) {
    HWY_DYNAMIC_DISPATCH(fill_planes)(band, has_alpha);
}

void merge(Band& from, float gain, bool has_alpha, HdrBand& band) {
    HWY_DYNAMIC_DISPATCH(merge_band)(from, gain, has_alpha, band);
}

void clip_at_white(HdrBand& band, bool has_alpha) {
    HWY_DYNAMIC_DISPATCH(clip_planes)(band, has_alpha);
}

void spread_samples(HdrBand& samples, HdrBand& band) {
    HWY_DYNAMIC_DISPATCH(spread_hdr)(samples, band);
}

void resolve(HdrBand& band, bool has_alpha, HdrImage& image) {
    const ptrdiff_t plane_stride = band.plane_stride();
    for (int y = 0; y < band.rows(); ++y) {
        const int32_t* in = band.at(0, y);
        for (Pixel<float>& out :
             std::span(image.row(band.top() + y), static_cast<size_t>(band.width()))) {
            const auto channel = [&](int plane) {
                return static_cast<float>(in[plane * plane_stride]);
            };
            out = {channel(0) * (1.0F / linear_one), channel(1) * (1.0F / linear_one),
                   channel(2) * (1.0F / linear_one), 1};
            // As in other formats, added light gets the alpha of its brightest channel.
            if (has_alpha)
                out.alpha =
                    std::min(std::max({channel(3) / opaque, out.red, out.green, out.blue}), 1.0F);
            ++in;
        }
    }
}
}  // namespace starwheel
#endif
