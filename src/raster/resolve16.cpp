#include <algorithm>
#include <cstring>

#include "raster/resolve.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/resolve16.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/cell-inl.h"
#include "raster/tone-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

constexpr uint16_t full = 0xffff;

// Level 255 becomes 65535.
HWY_INLINE Words widened(Words fine) {
    const Words level = hn::Min(fine, hn::Set(u16, 255 << level_fraction_bits));
    return hn::Add(hn::ShiftLeft<8 - level_fraction_bits>(level),
                   hn::ShiftRight<level_fraction_bits>(level));
}

// The rule of `with_alpha` and `to_straight_alpha`.
HWY_INLINE Rgba16 straight(Rgba16 over_black, uint16_t coverage) {
    const uint16_t alpha = std::max({over_black.red, over_black.green, over_black.blue,
                                     static_cast<uint16_t>(std::min(4 * coverage, int{full}))});
    if (alpha == 0) return {full, full, full, 0};
    const float gain = full / static_cast<float>(alpha);
    const auto scaled = [&](float level) { return static_cast<uint16_t>(level * gain + 0.49F); };
    return {scaled(over_black.red), scaled(over_black.green), scaled(over_black.blue), alpha};
}

}  // namespace

void resolve_deep(Band& band, const ResolveParams& params, Image16& image) {
    constexpr int step = 2 * stamp_width;
    const Words background = every_pixel(params.background);
    const Words opaque_alpha = every_pixel({.coverage = full});
    for (int y = 0; y < band.rows(); ++y) {
        LinearRgba16* const light = band.at(0, y);
        Rgba16* const out = image.row(band.top() + y);
        for (int x = 0; x < band.width(); x += step) {
            const auto lit = [&](int at) HWY_ATTR {
                return hn::SaturatedAdd(hn::LoadU(u16, channels(light + at)), background);
            };
            const WordPair fine = encode({lit(x), lit(x + stamp_width)});
            Rgba16 rest[step];
            Rgba16* const place = x + step <= band.width() ? out + x : rest;
            hn::StoreU(hn::Or(widened(fine.first), opaque_alpha), u16, &place->red);
            hn::StoreU(hn::Or(widened(fine.second), opaque_alpha), u16, &place[stamp_width].red);
            if (place == rest) std::copy_n(rest, band.width() - x, out + x);
        }
        for (int x = 0; params.transparent && x < band.width(); ++x)
            out[x] = straight(out[x], light[x].coverage);
        std::fill_n(light, band.width(), LinearRgba16{});
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(resolve_deep);

void resolve(Band& band, const ResolveParams& params, Image16& image) {
    HWY_DYNAMIC_DISPATCH(resolve_deep)(band, params, image);
}
}  // namespace starwheel
#endif
