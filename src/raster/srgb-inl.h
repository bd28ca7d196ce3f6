// Between light and the units of sRGB texels, in which level 255 is `white_light`.
#if defined(STARWHEEL_RASTER_SRGB_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_SRGB_INL_H
#undef STARWHEEL_RASTER_SRGB_INL_H
#else
#define STARWHEEL_RASTER_SRGB_INL_H
#endif

#include <hwy/highway.h>

#include "raster/tone-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// The tone curve backward. A value's top four bits name a block, in which at most two of the
// curve's pieces begin, and its next eight bits are its place in that block.
struct InverseToneTables {
    uint8_t first_piece[16];
    uint8_t last_place[2][16];  // Of the block's first piece, and of its second.
    uint8_t start[2][16];       // For each piece: low bytes, then high.
    uint8_t light[2][16];
    uint8_t slope[2][16];  // In 2048ths.
};

alignas(16) inline constexpr InverseToneTables inverse_tone_tables = [] {
    InverseToneTables tables{};
    for (auto& places : tables.last_place) {
        for (uint8_t& place : places) place = 255;
    }
    for (int piece = 0; piece < 16; ++piece) {
        const ToneKnot from = tone_curve[piece];
        const ToneKnot to = tone_curve[piece + 1];
        constexpr double per_level = white_light / 255.0;
        const double rise = (to.light - from.light) / ((to.level - from.level) * per_level);
        const int start = (static_cast<int>(from.level * per_level) + 3) / 4 * 4;
        const auto nearest = [](double value) { return (static_cast<int>(2 * value) + 1) / 2; };
        // Half a unit makes up for the multiplication, which rounds down.
        const int light =
            piece > 0 ? nearest(from.light + rise * (start - from.level * per_level) + 0.5) : 0;
        for (int byte = 0; byte < 2; ++byte) {
            tables.start[byte][piece] = static_cast<uint8_t>(start >> 8 * byte);
            tables.light[byte][piece] = static_cast<uint8_t>(light >> 8 * byte);
            tables.slope[byte][piece] = static_cast<uint8_t>(nearest(2048 * rise) >> 8 * byte);
        }
        for (int block = (start + 1023) / 1024; block < 16; ++block)
            tables.first_piece[block] = static_cast<uint8_t>(piece);
        if (const int block = start / 1024; start % 1024 != 0) {
            tables.last_place[piece - tables.first_piece[block] - 1][block] =
                static_cast<uint8_t>(start % 1024 / 4 - 1);
        }
    }
    return tables;
}();

// Light above white becomes white.
HWY_INLINE WordPair srgb_from_light(WordPair light) {
    const auto scaled = [](Words fine) HWY_ATTR {
        return hn::Add(hn::ShiftLeft<6 - level_fraction_bits>(fine),
                       hn::ShiftRight<2 + level_fraction_bits>(fine));
    };
    const WordPair fine = encode(light);
    return {scaled(fine.first), scaled(fine.second)};
}

// What lies above white is kept.
HWY_INLINE WordPair light_from_srgb(WordPair srgb) {
    const InverseToneTables& tables = inverse_tone_tables;
    const Words top = hn::Set(u16, white_light - 1);
    const WordPair value{hn::Min(srgb.first, top), hn::Min(srgb.second, top)};
    const Words low_byte = hn::Set(u16, 0xff);
    const Bytes block =
        pack_blocks(hn::ShiftRight<10>(value.first), hn::ShiftRight<10>(value.second));
    const Bytes place = pack_blocks(hn::And(hn::ShiftRight<2>(value.first), low_byte),
                                    hn::And(hn::ShiftRight<2>(value.second), low_byte));
    const auto is_past = [&](const uint8_t(&last)[16]) HWY_ATTR {
        return hn::Min(hn::SaturatedSub(place, look_up(last, block)), hn::Set(u8, 1));
    };
    const Bytes piece =
        hn::Add(look_up(tables.first_piece, block),
                hn::Add(is_past(tables.last_place[0]), is_past(tables.last_place[1])));
    const WordPair start = look_up(tables.start, piece);
    const WordPair light = look_up(tables.light, piece);
    const WordPair slope = look_up(tables.slope, piece);
    const auto along = [&](Words WordPair::*half) HWY_ATTR {
        const Words rise =
            hn::MulHigh(hn::ShiftLeft<5>(hn::Sub(value.*half, start.*half)), slope.*half);
        return hn::SaturatedAdd(hn::Add(light.*half, rise), hn::Sub(srgb.*half, value.*half));
    };
    return {along(&WordPair::first), along(&WordPair::second)};
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
