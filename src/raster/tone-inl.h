// Linear light to sRGB: the roll-off, the transfer curve and straight alpha.
#if defined(STARWHEEL_RASTER_TONE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_TONE_INL_H
#undef STARWHEEL_RASTER_TONE_INL_H
#else
#define STARWHEEL_RASTER_TONE_INL_H
#endif

#include <hwy/highway.h>

#include "base/light.h"
#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// Encoded values are 8-bit levels with this many more bits.
inline constexpr int level_fraction_bits = 4;

// The piece of the tone curve that a value is on is the sum of three look-ups, each at a scale of
// its own, and the piece's line is four more.
struct ToneTables {
    uint8_t by_16[16];     // At light / 16.
    uint8_t by_128[16];    // At (light + 64) / 128.
    uint8_t by_1024[16];   // At light / 1024.
    uint8_t slope[2][16];  // Low bytes, then high.
    uint8_t offset[2][16];
};

alignas(16) inline constexpr ToneTables tone_tables = [] {
    ToneTables tables{};
    for (int piece = 0; piece < 16; ++piece) {
        const ToneKnot from = tone_curve[piece];
        const ToneKnot to = tone_curve[piece + 1];
        for (int i = 0; i < 16 && piece > 0; ++i) {
            if (from.light < 256) {
                if (i * 16 >= from.light) ++tables.by_16[i];
            } else if (from.light < 2048) {
                if (i * 128 - 64 >= from.light) ++tables.by_128[i];
            } else if (i * 1024 >= from.light) {
                ++tables.by_1024[i];
            }
        }
        constexpr int steps = 1 << level_fraction_bits;
        const double rise = steps * (to.level - from.level) / (to.light - from.light);
        const auto slope = (static_cast<int>(2 * rise * white_light) + 1) / 2;
        const auto offset =
            static_cast<int>(steps * from.level - rise * from.light + (piece > 0 ? 1 : 0));
        for (int byte = 0; byte < 2; ++byte) {
            tables.slope[byte][piece] = static_cast<uint8_t>(slope >> 8 * byte);
            tables.offset[byte][piece] = static_cast<uint8_t>(offset >> 8 * byte);
        }
    }
    return tables;
}();

// Two vectors of words. Packed to bytes, each 128-bit block holds its share of both.
struct WordPair {
    Words first;
    Words second;
};

// Saturates words below 32768.
HWY_INLINE Bytes pack_blocks(Words first, Words second) {
#if HWY_TARGET == HWY_AVX2
    // Highway 1.0 has no such operation, and its nearest takes three times as long.
    return Bytes{_mm256_packus_epi16(first.raw, second.raw)};
#elif HWY_TARGET == HWY_AVX3
    return Bytes{_mm512_packus_epi16(first.raw, second.raw)};
#elif HWY_TARGET == HWY_WASM
    return Bytes{wasm_u8x16_narrow_i16x8(first.raw, second.raw)};
#else
    const hn::Half<hn::ScalableTag<uint8_t> > half;
    return hn::Combine(u8, hn::DemoteTo(half, hn::BitCast(i16, second)),
                       hn::DemoteTo(half, hn::BitCast(i16, first)));
#endif
}

// The same, with all of `first` before `second`.
HWY_INLINE Bytes pack_in_order(Words first, Words second) {
#if HWY_TARGET == HWY_AVX2
    return Bytes{_mm256_permute4x64_epi64(pack_blocks(first, second).raw, 0xd8)};
#elif HWY_TARGET == HWY_AVX3
    alignas(64) static constexpr uint64_t order[8] = {0, 2, 4, 6, 1, 3, 5, 7};
    return hn::BitCast(u8, hn::TableLookupLanes(hn::BitCast(u64, pack_blocks(first, second)),
                                                hn::SetTableIndices(u64, order)));
#else
    return pack_blocks(first, second);
#endif
}

HWY_INLINE Bytes look_up(const uint8_t (&table)[16], Bytes index) {
    return hn::TableLookupBytes(hn::LoadDup128(u8, table), index);
}

HWY_INLINE WordPair look_up(const uint8_t (&table)[2][16], Bytes index) {
    const Bytes low = look_up(table[0], index);
    const Bytes high = look_up(table[1], index);
    return {hn::BitCast(u16, hn::InterleaveLower(u8, low, high)),
            hn::BitCast(u16, hn::InterleaveUpper(u8, low, high))};
}

// The tone curve, in integers alone: twice as quick as a polynomial, and the same on every CPU.
HWY_INLINE WordPair encode(WordPair light) {
    const WordPair wide{times_four(light.first), times_four(light.second)};
    const Bytes in_64s = pack_blocks(hn::ShiftRight<8>(wide.first), hn::ShiftRight<8>(wide.second));
    const Bytes in_16s =
        pack_blocks(hn::ShiftRight<4>(light.first), hn::ShiftRight<4>(light.second));
    const Bytes last = hn::Set(u8, 15);
    const Bytes piece = hn::Add(
        hn::Add(look_up(tone_tables.by_16, hn::Min(in_16s, last)),
                look_up(tone_tables.by_128, hn::Min(hn::AverageRound(in_64s, hn::Zero(u8)), last))),
        look_up(tone_tables.by_1024, hn::ShiftRight<4>(in_64s)));
    const WordPair slope = look_up(tone_tables.slope, piece);
    const WordPair offset = look_up(tone_tables.offset, piece);
    return {hn::Add(hn::MulHigh(wide.first, slope.first), offset.first),
            hn::Add(hn::MulHigh(wide.second, slope.second), offset.second)};
}

// The picture over black, with coverage for alpha, gets an alpha that no channel exceeds.
HWY_INLINE Bits with_alpha(Bits over_black) {
    const auto most = [](Bits a, Bits b) HWY_ATTR {
        return hn::BitCast(u32, hn::Max(hn::BitCast(u8, a), hn::BitCast(u8, b)));
    };
    const Bits pairs = most(over_black, hn::ShiftLeft<16>(over_black));
    return most(over_black,
                hn::And(most(pairs, hn::ShiftLeft<8>(pairs)), hn::Set(u32, 0xff000000)));
}

// From that to straight alpha, which composites back to it in sRGB.
HWY_INLINE Bits to_straight_alpha(Bits over_black) {
    const Bits byte = hn::Set(u32, 0xff);
    const Floats red = to_floats(hn::And(over_black, byte));
    const Floats green = to_floats(hn::And(hn::ShiftRight<8>(over_black), byte));
    const Floats blue = to_floats(hn::And(hn::ShiftRight<16>(over_black), byte));
    const Bits alpha_level = hn::ShiftRight<24>(over_black);
    const Floats alpha = to_floats(alpha_level);
    const Floats gain = hn::Div(splat(255), hn::Max(alpha, splat(1)));
    const auto whole = [&](Floats value)
                           HWY_ATTR { return hn::And(rounded_low_bits(value), byte); };
    const Bits color =
        hn::Or3(whole(hn::Mul(red, gain)), hn::ShiftLeft<8>(whole(hn::Mul(green, gain))),
                hn::ShiftLeft<16>(whole(hn::Mul(blue, gain))));
    // White where there is nothing: most light is nearly white, so encoders see fewer edges.
    return hn::IfThenElse(hn::RebindMask(u32, hn::Eq(alpha, hn::Zero(f32))), hn::Set(u32, 0xffffff),
                          hn::Or(color, hn::ShiftLeft<24>(alpha_level)));
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
