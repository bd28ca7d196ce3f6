// Turns a band's light into dithered 8-bit pixels.
#if defined(STARWHEEL_RASTER_ENCODER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_ENCODER_INL_H
#undef STARWHEEL_RASTER_ENCODER_INL_H
#else
#define STARWHEEL_RASTER_ENCODER_INL_H
#endif

#include <hwy/highway.h>

#include <array>

#include "raster/interleaved-inl.h"
#include "raster/resolve.h"
#include "raster/tone-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

inline constexpr int dither_side = 8;
inline constexpr int half_level = 1 << (level_fraction_bits - 1);

// Rows are twice the pattern's width, so that a load may start at any column.
using Thresholds = std::array<std::array<uint16_t, size_t{2} * dither_side * 4>, dither_side>;

// A Bayer matrix of up to 0.3 of a level each way. With the curve's error that is under a half,
// so an exact colour, such as the background, is never disturbed.
constexpr Thresholds make_thresholds(int amplitude) {
    Thresholds table{};
    for (size_t y = 0; y < table.size(); ++y) {
        for (size_t i = 0; i < table[y].size(); ++i) {
            int rank = 0;
            for (size_t bit = 0; bit < 3; ++bit) {
                rank = rank * 4 + static_cast<int>(((i / 4 ^ y) >> bit & 1) * 2 + (y >> bit & 1));
            }
            table[y][i] =
                static_cast<uint16_t>(half_level - amplitude + rank * (2 * amplitude + 1) / 64);
        }
    }
    return table;
}
alignas(64) inline constexpr Thresholds dithered = make_thresholds(5);
alignas(64) inline constexpr Thresholds undithered = make_thresholds(0);

alignas(16) inline constexpr uint8_t byte_orders[2][16] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
    {2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15}};

// Turns two vectors of light into one of pixels. Opaque RGBA is the `plain` case.
template <bool plain>
struct Encoder {
    // Full coverage encodes to an alpha of 255.
    explicit HWY_INLINE Encoder(const ResolveParams& params)
        : background(hn::Or(every_pixel(params.background), every_pixel({.coverage = 0xffff}))),
          order(hn::LoadDup128(u8, byte_orders[params.format.bgra ? 1 : 0])),
          thresholds(params.dither ? dithered : undithered),
          transparent(params.transparent),
          premultiplied(params.format.premultiplied) {}

    [[nodiscard]] HWY_INLINE Words thresholds_at(int x, int y) const {
        return hn::LoadU(u16, &thresholds[static_cast<size_t>(y) % dither_side]
                                         [static_cast<size_t>(x) % dither_side * 4]);
    }

    [[nodiscard]] HWY_INLINE Bits pixels(const LinearRgba16* first, const LinearRgba16* second,
                                         WordPair threshold) const {
        const auto load = [](const LinearRgba16* light) HWY_ATTR {
            return hn::LoadU(u16, reinterpret_cast<const uint16_t*>(light));
        };
        return pixels<pack_in_order>({load(first), load(second)}, threshold);
    }

    // `pack` puts the pixels of the two vectors in order.
    template <auto pack>
    [[nodiscard]] HWY_INLINE Bits pixels(WordPair light, WordPair threshold) const {
        const WordPair fine = encode({hn::SaturatedAdd(light.first, background),
                                      hn::SaturatedAdd(light.second, background)});
        const Bits over_black = hn::BitCast(
            u32, pack(hn::ShiftRight<level_fraction_bits>(hn::Add(fine.first, threshold.first)),
                      hn::ShiftRight<level_fraction_bits>(hn::Add(fine.second, threshold.second))));
        if constexpr (plain) return over_black;
        const Bits ordered =
            hn::BitCast(u32, hn::TableLookupBytes(hn::BitCast(u8, over_black), order));
        if (!transparent) return ordered;
        const auto covered = [](Words words)
                                 HWY_ATTR { return hn::ShiftRight<8>(times_four(words)); };
        const Bits alpha_byte = hn::Set(u32, 0xff000000);
        const Bits coverage = hn::BitCast(u32, pack(covered(light.first), covered(light.second)));
        const Bits pixels =
            with_alpha(hn::OrAnd(hn::AndNot(alpha_byte, ordered), alpha_byte, coverage));
        return premultiplied ? pixels : to_straight_alpha(pixels);
    }

    [[nodiscard]] HWY_INLINE Bits undithered_pixels(const LinearRgba16* light) const {
        return pixels(light, light + pixels_per_vector,
                      {hn::Set(u16, half_level), hn::Set(u16, half_level)});
    }

    Words background;
    Bytes order;
    const Thresholds& thresholds;
    bool transparent;
    bool premultiplied;
};

// Stores as many of the pixels as the row has room for.
HWY_INLINE void store_some(Bits pixels, int room, uint32_t* out) {
    if (HWY_LIKELY(room >= static_cast<int>(lanes))) return hn::StoreU(pixels, u32, out);
    uint32_t all[lanes];
    hn::StoreU(pixels, u32, all);
    // A call to memcpy would make the caller's loop keep its vectors in memory.
    for (size_t i = 0; i < lanes; ++i) {
        if (static_cast<int>(i) < room) out[i] = all[i];
    }
}

inline bool is_plain(const ResolveParams& params) {
    return !params.transparent && !params.format.bgra;
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
