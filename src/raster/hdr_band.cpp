#include "raster/hdr_band.h"

#include <algorithm>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/hdr_band.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/planar-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

void fill_planes(HdrBand& band, LinearRgba16 light, bool has_alpha) {
    const int32_t values[] = {light.red, light.green, light.blue, light.coverage};
    const int width = band.width();
    for (int y = 0; y < band.rows(); ++y) {
        for (int plane = 0; plane < (has_alpha ? 4 : 3); ++plane) {
            int32_t* const row = band.at(0, y) + plane * band.plane_stride();
            const Ints value = hn::Set(i32, values[plane]);
            for (int x = 0; x < width; x += row_step) hn::Store(value, i32, row + x);
        }
    }
}

void merge_band(Band& from, float gain, bool covers, bool has_alpha, HdrBand& band) {
    const int width = band.width();
    const ptrdiff_t plane_stride = band.plane_stride();
    for (int y = 0; y < band.rows(); ++y) {
        LinearRgba16* const in = from.at(0, y);
        int32_t* const out = band.at(0, y);
        for (int x = 0; x < width; x += row_step) {
            auto* const words = reinterpret_cast<uint32_t*>(in + x);
            const Bits any = hn::Or(hn::Load(u32, words), hn::Load(u32, words + lanes));
            if (hn::AllTrue(u32, hn::Eq(any, hn::Zero(u32)))) continue;
            const Planar light = load_planar(in + x);
            composite({hn::Mul(light.red, splat(gain)), hn::Mul(light.green, splat(gain)),
                       hn::Mul(light.blue, splat(gain)), light.coverage},
                      covers, has_alpha, out + x, plane_stride);
            hn::Store(hn::Zero(u32), u32, words);
            hn::Store(hn::Zero(u32), u32, words + lanes);
        }
    }
}

void split_band(HdrBand& band, Band& layer, bool covers, bool has_alpha, Band& to) {
    for (int y = 0; y < band.rows(); ++y) {
        for (int x = 0; x < band.width(); x += row_step) {
            const Floats hidden = covers ? load_planar(layer.at(x, y)).coverage : hn::Zero(f32);
            const Floats shown = clamp_unit(hn::NegMulAdd(hidden, splat(1.0F / opaque), splat(1)));
            const auto take = [&](int plane) HWY_ATTR {
                int32_t* const place = band.at(x, y) + plane * band.plane_stride();
                const Floats light = hn::ConvertTo(f32, hn::Load(i32, place));
                const Floats taken = hn::Min(light, splat(white_light));
                hn::Store(to_hdr(hn::Mul(hn::Sub(light, taken), shown)), i32, place);
                return taken;
            };
            store_planar({take(0), take(1), take(2), has_alpha ? take(3) : hn::Zero(f32)},
                         to.at(x, y));
        }
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(fill_planes);
HWY_EXPORT(merge_band);
HWY_EXPORT(split_band);

void fill(HdrBand& band, LinearRgba16 light, bool has_alpha) {
    HWY_DYNAMIC_DISPATCH(fill_planes)(band, light, has_alpha);
}

void merge(Band& from, float gain, bool covers, bool has_alpha, HdrBand& band) {
    HWY_DYNAMIC_DISPATCH(merge_band)(from, gain, covers, has_alpha, band);
}

void split_at_white(HdrBand& band, Band& layer, bool covers, bool has_alpha, Band& to) {
    HWY_DYNAMIC_DISPATCH(split_band)(band, layer, covers, has_alpha, to);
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
