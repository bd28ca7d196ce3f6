// Draws the brushes whose every pixel an effect works out itself.
#include <algorithm>

#include "raster/draw.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/shaded.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/interleaved-inl.h"
#include "raster/planar-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

template <class Put>
HWY_INLINE void shade_band(const Brush& brush, int width, int top, int rows, const Put& put) {
    ShadedSpan span = {};
    for (int y = 0; y < rows; ++y) {
        for (int left = 0; left < width; left += ShadedSpan::length) {
            const int count = std::min(ShadedSpan::length, width - left);
            if (!brush.shader->shade(left, top + y, count, span)) continue;
            for (int i = 0; i < count; i += row_step) {
                put({hn::Load(f32, span.red + i), hn::Load(f32, span.green + i),
                     hn::Load(f32, span.blue + i),
                     brush.covers() ? hn::Load(f32, span.coverage + i) : hn::Zero(f32)},
                    left + i, y);
            }
        }
    }
}

HWY_INLINE Floats kept_share(const Planar& light) {
    return clamp_unit(hn::NegMulAdd(light.coverage, splat(1.0F / opaque), splat(1)));
}

HWY_INLINE void erase_16(const Brush& brush, Band& band) {
    shade_band(
        brush, band.width(), band.top(), band.rows(),
        [&](const Planar& light, int x, int y) HWY_ATTR {
            const Floats kept = kept_share(light);
            const Planar under = load_planar(band.at(x, y));
            store_planar(
                {hn::MulAdd(under.red, kept, light.red), hn::MulAdd(under.green, kept, light.green),
                 hn::MulAdd(under.blue, kept, light.blue), hn::Mul(under.coverage, kept)},
                band.at(x, y));
        });
}

HWY_INLINE void erase_hdr(const Brush& brush, bool has_alpha, HdrBand& band) {
    int32_t* const origin = band.at(0, 0);
    const ptrdiff_t plane_stride = band.plane_stride();
    shade_band(brush, band.width(), band.top(), band.rows(),
               [=](const Planar& light, int x, int y) HWY_ATTR {
                   const Floats kept = kept_share(light);
                   int32_t* place = origin + y * plane_stride * HdrBand::planes + x;
                   const auto put = [&](Floats added) HWY_ATTR {
                       const Floats under = hn::ConvertTo(f32, hn::LoadU(i32, place));
                       hn::StoreU(add_hdr(to_hdr(hn::Mul(under, kept)), to_hdr(added)), i32, place);
                       place += plane_stride;
                   };
                   put(light.red);
                   put(light.green);
                   put(light.blue);
                   if (has_alpha) put(hn::Zero(f32));
               });
}

}  // namespace

void shade_16(const Brush& brush, Band& band) {
    band.give_up_marking();
    if (brush.shader->erases()) return erase_16(brush, band);
    shade_band(brush, band.width(), band.top(), band.rows(),
               [&](const Planar& light, int x, int y) HWY_ATTR {
                   LinearRgba16 pixels[lanes];
                   store_planar(light, pixels);
                   for (int i = 0; i < row_step; i += pixels_per_vector)
                       cover(hn::LoadU(u16, channels(pixels + i)), band.at(x + i, y));
               });
}

void shade_hdr(const Brush& brush, bool has_alpha, HdrBand& band) {
    if (brush.shader->erases()) return erase_hdr(brush, has_alpha, band);
    int32_t* const origin = band.at(0, 0);
    const ptrdiff_t plane_stride = band.plane_stride();
    const bool covers = brush.covers();
    shade_band(brush, band.width(), band.top(), band.rows(),
               [=](const Planar& light, int x, int y) HWY_ATTR {
                   composite(light, covers, has_alpha,
                             origin + y * plane_stride * HdrBand::planes + x, plane_stride);
               });
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(shade_16);
HWY_EXPORT(shade_hdr);

void draw_shaded(const Brush& brush, Band& band) {
    HWY_DYNAMIC_DISPATCH(shade_16)(brush, band);
}

void draw_shaded(const Brush& brush, bool has_alpha, HdrBand& band) {
    HWY_DYNAMIC_DISPATCH(shade_hdr)(brush, has_alpha, band);
}
}  // namespace starwheel
#endif
