// Bilinear sampling of a noise tile at a vector of places.
#if defined(STARWHEEL_EFFECTS_NEBULA3D_TILE_SAMPLING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_NEBULA3D_TILE_SAMPLING_INL_H
#undef STARWHEEL_EFFECTS_NEBULA3D_TILE_SAMPLING_INL_H
#else
#define STARWHEEL_EFFECTS_NEBULA3D_TILE_SAMPLING_INL_H
#endif

#include <hwy/highway.h>

#include "base/simd-inl.h"
#include "effects/nebula3d/noise_tile.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// A sample's channels are left as 32-bit integers would be. This makes them standard deviations.
inline constexpr float per_sample_unit = 1 / (65536 * NoiseTile::deviation);

struct TileSample {
    Floats billows;
    Floats wisps;
    Floats slope_x;
    Floats slope_y;
};

// Where some places fall among a level's texels.
struct TexelPlaces {
    Bits index;
    Shorts across;  // Shares of 2^15, in both halves of each lane.
    Shorts down;
};

// Places are in texels, within 2^22 of 0.
HWY_INLINE TexelPlaces texel_places(int side, Floats u, Floats v) {
    const auto wrapped = [&](Floats whole) HWY_ATTR {
        return hn::And(hn::BitCast(u32, hn::Add(whole, splat(0x1.8p23F))),
                       hn::Set(u32, static_cast<uint32_t>(side - 1)));
    };
    const auto share = [](Floats part) HWY_ATTR {
        const Bits bits = rounded_low_bits(part, splat(32767));
        return hn::BitCast(i16,
                           hn::Or(hn::ShiftLeft<16>(bits), hn::And(bits, hn::Set(u32, 0xffff))));
    };
    const Floats column = hn::Floor(u);
    const Floats row = hn::Floor(v);
    const Bits x = wrapped(column);
    const Bits line = hn::Add(hn::Mul(hn::ShiftRight<NoiseTile::strip_bits>(x),
                                      hn::Set(u32, static_cast<uint32_t>(side + 1))),
                              wrapped(row));
    const Bits start = hn::Add(hn::ShiftLeft<NoiseTile::strip_bits>(line), line);
    return {hn::Add(start, hn::And(x, hn::Set(u32, NoiseTile::strip_width - 1))),
            share(hn::Sub(u, column)), share(hn::Sub(v, row))};
}

// Two neighbouring texels come in each load, which is several times quicker than gathers.
// `indices` has a vector's worth.
HWY_INLINE TileSample sample_texels(const NoiseTile::Texel* texels, const uint32_t* indices,
                                    Shorts across, Shorts down) {
    const auto between = [](Shorts from, Shorts to, Shorts share) HWY_ATTR {
        return hn::Add(from, hn::MulFixedPoint15(hn::Sub(to, from), share));
    };
    const auto along_row = [&](const NoiseTile::Texel* row, Shorts& values,
                               Shorts& slopes) HWY_ATTR {
        const auto load = [&](size_t lane) HWY_ATTR {
            const auto pair = [&](size_t i) HWY_ATTR {
                return hn::LoadU(hn::Full128<int16_t>(), &row[indices[i]].billows);
            };
#if HWY_TARGET == HWY_AVX2
            return hn::BitCast(u32, hn::Combine(i16, pair(lane + 4), pair(lane)));
#else
            return hn::BitCast(u32, pair(lane));
#endif
        };
        const Bits pairs[] = {load(0), load(1), load(2), load(3)};
        const auto left = [&](size_t i) HWY_ATTR {
            return hn::BitCast(u64, hn::InterleaveLower(u32, pairs[i], pairs[i + 1]));
        };
        const auto right = [&](size_t i) HWY_ATTR {
            return hn::BitCast(u64, hn::InterleaveUpper(u32, pairs[i], pairs[i + 1]));
        };
        values = between(hn::BitCast(i16, hn::InterleaveLower(u64, left(0), left(2))),
                         hn::BitCast(i16, hn::InterleaveLower(u64, right(0), right(2))), across);
        slopes = between(hn::BitCast(i16, hn::InterleaveUpper(u64, left(0), left(2))),
                         hn::BitCast(i16, hn::InterleaveUpper(u64, right(0), right(2))), across);
    };
    Shorts top_values, top_slopes, bottom_values, bottom_slopes;
    along_row(texels, top_values, top_slopes);
    along_row(texels + NoiseTile::row_stride, bottom_values, bottom_slopes);
    const Bits values = hn::BitCast(u32, between(top_values, bottom_values, down));
    const Bits slopes = hn::BitCast(u32, between(top_slopes, bottom_slopes, down));
    // The low half of a lane changes the high half by less than its last bit.
    return {to_floats(hn::ShiftLeft<16>(values)), to_floats(values),
            to_floats(hn::ShiftLeft<16>(slopes)), to_floats(slopes)};
}

HWY_INLINE TileSample sample_tile(const NoiseTile::Level& level, Floats u, Floats v) {
    const TexelPlaces places = texel_places(level.side, u, v);
    alignas(32) uint32_t indices[lanes];
    hn::Store(places.index, u32, indices);
    return sample_texels(level.texels.data(), indices, places.across, places.down);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
