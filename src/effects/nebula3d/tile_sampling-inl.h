// Bilinear sampling of a noise tile at a vector of places.
#if defined(STARWHEEL_EFFECTS_NEBULA3D_TILE_SAMPLING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_NEBULA3D_TILE_SAMPLING_INL_H
#undef STARWHEEL_EFFECTS_NEBULA3D_TILE_SAMPLING_INL_H
#else
#define STARWHEEL_EFFECTS_NEBULA3D_TILE_SAMPLING_INL_H
#endif

#include <hwy/highway.h>

#include "base/blocks-inl.h"
#include "effects/nebula3d/noise_tile.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// Interpolating scales a channel by 2^7, and it is then read as the top half of 32 bits. This takes
// a sample to standard deviations.
inline constexpr float per_sample_unit = 0x1p-23F / NoiseTile::deviation;

struct TileSample {
    Floats billows;
    Floats wisps;
    Floats slope_x;
    Floats slope_y;
};

// Where some places fall among a level's texels. Each share is in both halves of its lane.
struct TexelPlaces {
    Bits index;
    Shorts across;  // Of 2^15.
    Shorts down;    // Two bytes that sum to 2^7: the weights of the upper and the lower texel.
};

// Places are in texels, within 2^22 of 0.
HWY_INLINE TexelPlaces texel_places(int side, Floats u, Floats v) {
    const auto wrapped = [&](Floats whole) HWY_ATTR {
        return hn::And(hn::BitCast(u32, hn::Add(whole, splat(0x1.8p23F))),
                       hn::Set(u32, static_cast<uint32_t>(side - 1)));
    };
    alignas(16) static constexpr uint8_t low_half_twice[] = {0, 1, 0, 1, 4,  5,  4,  5,
                                                             8, 9, 8, 9, 12, 13, 12, 13};
    const auto share = [](Floats part, float whole) HWY_ATTR {
        return hn::BitCast(
            i16, hn::TableLookupBytes(hn::BitCast(u8, rounded_low_bits(part, splat(whole))),
                                      hn::LoadDup128(u8, low_half_twice)));
    };
    const Floats column = hn::Floor(u);
    const Floats row = hn::Floor(v);
    const Bits x = wrapped(column);
    const Bits line = hn::Add(hn::Mul(hn::ShiftRight<NoiseTile::strip_bits>(x),
                                      hn::Set(u32, static_cast<uint32_t>(side))),
                              wrapped(row));
    const Bits start = hn::Add(hn::ShiftLeft<NoiseTile::strip_bits>(line), line);
    return {hn::Add(start, hn::And(x, hn::Set(u32, NoiseTile::strip_width - 1))),
            share(hn::Sub(u, column), 32767),
            hn::Add(hn::Mul(share(hn::Sub(v, row), 128), hn::Set(i16, 255)), hn::Set(i16, 128))};
}

// Each pair of signed bytes times a pair of unsigned weights, summed.
HWY_INLINE Shorts weighted_byte_pairs(Shorts pairs, Shorts weights) {
#if HWY_TARGET == HWY_AVX2
    // Highway 1.0 has no name for this.
    return Shorts{_mm256_maddubs_epi16(weights.raw, pairs.raw)};
#elif HWY_TARGET == HWY_AVX3
    return Shorts{_mm512_maddubs_epi16(weights.raw, pairs.raw)};
#else
    const Shorts second_weight = hn::BitCast(i16, hn::ShiftRight<8>(hn::BitCast(u16, weights)));
    return hn::Add(
        hn::Mul(hn::ShiftRight<8>(hn::ShiftLeft<8>(pairs)), hn::And(weights, hn::Set(i16, 255))),
        hn::Mul(hn::ShiftRight<8>(pairs), second_weight));
#endif
}

// A load for each sample and a transposition are several times quicker than gathers. `indices` has
// a vector's worth.
HWY_INLINE TileSample sample_texels(const NoiseTile::Texel* texels, const uint32_t* indices,
                                    Shorts across, Shorts down) {
    const auto load = [&](size_t lane) HWY_ATTR {
        return hn::BitCast(u32, from_blocks(u8, [&](size_t block) HWY_ATTR {
                               return hn::LoadU(hn::Full128<uint8_t>(),
                                                reinterpret_cast<const uint8_t*>(
                                                    texels + indices[4 * block + lane]));
                           }));
    };
    const Bits pairs[] = {load(0), load(1), load(2), load(3)};
    const auto left = [&](size_t i) HWY_ATTR {
        return hn::BitCast(u64, hn::InterleaveLower(u32, pairs[i], pairs[i + 1]));
    };
    const auto right = [&](size_t i) HWY_ATTR {
        return hn::BitCast(u64, hn::InterleaveUpper(u32, pairs[i], pairs[i + 1]));
    };
    const auto interpolated = [&](auto left_column, auto right_column) HWY_ATTR {
        const Shorts from = weighted_byte_pairs(hn::BitCast(i16, left_column), down);
        const Shorts to = weighted_byte_pairs(hn::BitCast(i16, right_column), down);
        return hn::BitCast(u32, hn::Add(from, hn::MulFixedPoint15(hn::Sub(to, from), across)));
    };
    const Bits values = interpolated(hn::InterleaveLower(u64, left(0), left(2)),
                                     hn::InterleaveLower(u64, right(0), right(2)));
    const Bits slopes = interpolated(hn::InterleaveUpper(u64, left(0), left(2)),
                                     hn::InterleaveUpper(u64, right(0), right(2)));
    // The low half of a lane changes the high half by less than its last bit.
    return {to_floats(hn::ShiftLeft<16>(values)), to_floats(values),
            to_floats(hn::ShiftLeft<16>(slopes)), to_floats(slopes)};
}

HWY_INLINE TileSample sample_tile(const NoiseTile::Level& level, Floats u, Floats v) {
    const TexelPlaces places = texel_places(level.side, u, v);
    alignas(64) uint32_t indices[lanes];
    hn::Store(places.index, u32, indices);
    return sample_texels(level.first(), indices, places.across, places.down);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
