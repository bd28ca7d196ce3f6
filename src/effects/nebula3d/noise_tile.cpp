#include "effects/nebula3d/noise_tile.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/hash.h"
#include "base/size.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/nebula3d/noise_tile.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/exact_math-inl.h"

#ifndef STARWHEEL_EFFECTS_NEBULA3D_NOISE_PLANES
#define STARWHEEL_EFFECTS_NEBULA3D_NOISE_PLANES
namespace starwheel {
// A tile's noise before it is scaled and packed.
struct NoisePlanes {
    explicit NoisePlanes(int tile_side)
        : side(tile_side),
          billows(Size{side, side}.area()),
          wisps(billows.size()),
          relief(billows.size()) {}

    int side;
    std::vector<float> billows;
    std::vector<float> wisps;
    std::vector<float> relief;  // The billows with less fine detail, to be lit.
};
}  // namespace starwheel
#endif

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// Points of a lattice of `period` cells that wraps over the tile. The period is a power of two.
class WrappingLattice {
public:
    HWY_INLINE WrappingLattice(Floats x, Floats y, int period, uint64_t seed)
        : last_(hn::Set(u32, static_cast<uint32_t>(period - 1))) {
        const uint64_t bits = hash(seed, period);
        seed_ = static_cast<uint32_t>(bits);
        // Each octave is shifted, so that their lattices never line up.
        const auto cells = static_cast<float>(period);
        x = scaled(x, cells, cells + static_cast<float>(bits >> 32 & 255) / 256);
        y = scaled(y, cells, cells + static_cast<float>(bits >> 40 & 255) / 256);
        column_ = rounded_low_bits(hn::Floor(x));
        row_ = rounded_low_bits(hn::Floor(y));
        across = hn::Sub(x, hn::Floor(x));
        down = hn::Sub(y, hn::Floor(y));
    }

    [[nodiscard]] HWY_INLINE Bits random(int right, int below) const {
        const auto moved = [&](Bits index, int by) HWY_ATTR {
            return hn::And(hn::Add(index, hn::Set(u32, static_cast<uint32_t>(by))), last_);
        };
        return mix(hn::Add(hn::Add(moved(column_, right), hn::Set(u32, seed_)),
                           hn::ShiftLeft<12>(moved(row_, below))));
    }

    Floats across;  // Within the cell.
    Floats down;

private:
    Bits last_;
    Bits column_;
    Bits row_;
    uint32_t seed_;
};

struct NoisePair {
    Floats first;
    Floats second;
};

// Two independent gradient noises, each within about a half of 0.
HWY_INLINE NoisePair gradient_noises(const WrappingLattice& lattice) {
    const auto corner = [&](int right, int below) HWY_ATTR {
        const Bits bits = lattice.random(right, below);
        const Floats x = hn::Sub(lattice.across, splat(static_cast<float>(right)));
        const Floats y = hn::Sub(lattice.down, splat(static_cast<float>(below)));
        const auto along = [](Bits top, Floats offset)
                               HWY_ATTR { return hn::Mul(to_floats(top), offset); };
        return NoisePair{
            hn::Add(along(bits, x), along(hn::ShiftLeft<8>(bits), y)),
            hn::Add(along(hn::ShiftLeft<16>(bits), x), along(hn::ShiftLeft<24>(bits), y))};
    };
    const auto eased = [](Floats t) HWY_ATTR {
        return hn::Mul(hn::Mul(hn::Mul(t, t), t), polynomial(t, {6, -15, 10}));
    };
    const auto between = [](const NoisePair& a, const NoisePair& b, Floats t) HWY_ATTR {
        return NoisePair{hn::Add(a.first, hn::Mul(hn::Sub(b.first, a.first), t)),
                         hn::Add(a.second, hn::Mul(hn::Sub(b.second, a.second), t))};
    };
    const Floats across = eased(lattice.across);
    const NoisePair sum = between(between(corner(0, 0), corner(1, 0), across),
                                  between(corner(0, 1), corner(1, 1), across), eased(lattice.down));
    return {hn::Mul(sum.first, splat(0x1p-31F)), hn::Mul(sum.second, splat(0x1p-31F))};
}

// Worley's noise, as domes of different heights that meet in creases.
HWY_INLINE Floats dome_noise(const WrappingLattice& lattice) {
    Floats nearest = splat(1.2F);
    HWY_UNROLL(9)
    for (int cell = 0; cell < 9; ++cell) {
        const int right = cell % 3 - 1;
        const int below = cell / 3 - 1;
        const Bits bits = lattice.random(right, below);
        const auto offset = [](Bits top, int cells, Floats from) HWY_ATTR {
            return hn::Sub(scaled(to_floats(top), 0x1p-32F, static_cast<float>(cells) + 0.5F),
                           from);
        };
        const Floats x = offset(bits, right, lattice.across);
        const Floats y = offset(hn::ShiftLeft<10>(bits), below, lattice.down);
        const Floats sunk = scaled(to_floats(hn::ShiftLeft<20>(bits)), 0.3F * 0x1p-32F, 0.15F);
        nearest = hn::Min(nearest, hn::Add(hn::Add(hn::Mul(x, x), hn::Mul(y, y)), sunk));
    }
    return hn::Sub(splat(0.35F), nearest);
}

// Calls `fill` with the index and the place, from 0 to 1, of each vector of texels.
template <class Fill>
HWY_INLINE void for_each_texel(int side, const Fill& fill) {
    const float step = 1 / static_cast<float>(side);
    size_t index = 0;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; x += static_cast<int>(lanes), index += lanes)
            fill(index, scaled(hn::Iota(f32, static_cast<float>(x)), step, 0),
                 splat(static_cast<float>(y) * step));
    }
}

HWY_INLINE void add_octave(Floats& sum, Floats noise, float amplitude) {
    sum = hn::Add(sum, hn::Mul(noise, splat(amplitude)));
}

HWY_INLINE NoisePair fractal_noises(Floats x, Floats y, int first_period, int last_period,
                                    float gain, uint64_t seed) {
    NoisePair sum{hn::Zero(f32), hn::Zero(f32)};
    float amplitude = 1;
    for (int period = first_period; period <= last_period; period *= 2, amplitude *= gain) {
        const NoisePair noise = gradient_noises({x, y, period, seed});
        add_octave(sum.first, noise.first, amplitude);
        add_octave(sum.second, noise.second, amplitude);
    }
    return sum;
}

void fill_outline(uint64_t seed, NoisePlanes& planes) {
    for_each_texel(planes.side, [&](size_t index, Floats x, Floats y) HWY_ATTR {
        const NoisePair noise = fractal_noises(x, y, 8, 16, 0.6F, seed);
        hn::StoreU(noise.first, f32, &planes.billows[index]);
        hn::StoreU(noise.first, f32, &planes.relief[index]);
        hn::StoreU(noise.second, f32, &planes.wisps[index]);
    });
}

void fill_detail(uint64_t seed, float roughness, float wisps, NoisePlanes& planes) {
    const float billow_gain = 0.51F + 0.2F * roughness;
    const float relief_gain = 0.41F + 0.2F * roughness;
    const float wisp_gain = 0.6F + 0.2F * roughness;
    for_each_texel(planes.side, [&](size_t index, Floats x, Floats y) HWY_ATTR {
        const NoisePair warp = fractal_noises(x, y, 8, 64, 0.48F, hash(seed, 0));
        const auto warped = [&](float by, int period, int64_t stream) HWY_ATTR {
            return WrappingLattice(hn::Add(x, hn::Mul(warp.first, splat(by * wisps))),
                                   hn::Add(y, hn::Mul(warp.second, splat(by * wisps))), period,
                                   hash(seed, stream));
        };
        Floats billows = hn::Zero(f32);
        Floats relief = hn::Zero(f32);
        Floats smoke = hn::Zero(f32);
        float billow_amplitude = 1;
        float relief_amplitude = 1;
        float wisp_amplitude = 1;
        for (int period = 8; period <= planes.side / 4; period *= 2) {
            // Fine octaves are warped less, or they would smear.
            const NoisePair noise =
                gradient_noises(warped(period < 128 ? 0.055F : 0.035F, period, 1));
            // Where a noise crosses 0 it draws a filament.
            add_octave(smoke, hn::Sub(noise.first, hn::Mul(hn::Abs(noise.second), splat(3))),
                       wisp_amplitude);
            // Domes as small as the finest octave would alias.
            Floats dome = noise.second;
            if (period < NoiseTile::largest_detail_side / 4) {
                dome = dome_noise(warped(period < 64 ? 0.02F : 0.012F, period, 2));
                add_octave(dome, noise.second, 0.2F);
            }
            add_octave(billows, dome, billow_amplitude);
            add_octave(relief, dome, relief_amplitude);
            wisp_amplitude *= wisp_gain;
            billow_amplitude *= billow_gain;
            relief_amplitude *= relief_gain;
        }
        hn::StoreU(billows, f32, &planes.billows[index]);
        hn::StoreU(relief, f32, &planes.relief[index]);
        hn::StoreU(smoke, f32, &planes.wisps[index]);
    });
}

}  // namespace
}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(fill_outline);
HWY_EXPORT(fill_detail);

namespace {

// A level of a tile in reading order.
struct NoiseGrid {
    explicit NoiseGrid(int grid_side) : side(grid_side), texels(Size{side, side}.area()) {}

    using Texel = std::array<int8_t, NoiseTile::channels>;
    [[nodiscard]] const Texel& at(int x, int y) const {
        return texels.data()[(y & (side - 1)) * side + (x & (side - 1))];
    }

    int side;
    std::vector<Texel> texels;
};

// Scales a channel to the tile's mean and deviation, which it measures on some of the texels.
class ChannelScale {
public:
    template <class Read>
    ChannelScale(int side, const Read& read) {
        double sum = 0;
        double squares = 0;
        double count = 0;
        for (int y = 0; y < side; y += 5) {
            for (int x = 0; x < side; x += 5, ++count) {
                const double value = read(x, y);
                sum += value;
                squares += value * value;
            }
        }
        mean_ = static_cast<float>(sum / count);
        gain_ = NoiseTile::deviation /
                static_cast<float>(std::sqrt(squares / count - sum * sum / (count * count)));
    }

    int8_t operator()(float value) const {
        // The cast rounds down only above 0.
        const float raised = std::min(std::max((value - mean_) * gain_, -127.0F), 127.0F) + 128.5F;
        return static_cast<int8_t>(static_cast<int>(raised) - 128);
    }

private:
    float mean_;
    float gain_;
};

NoiseGrid quantised_noise(const NoisePlanes& planes) {
    const int side = planes.side;
    const auto at = [side](const std::vector<float>& plane, int x, int y) {
        return plane.data()[(y & (side - 1)) * side + (x & (side - 1))];
    };
    const auto slope = [&](int x, int y, int right, int down) {
        return at(planes.relief, x + right, y + down) - at(planes.relief, x - right, y - down);
    };
    const ChannelScale billows(side, [&](int x, int y) { return at(planes.billows, x, y); });
    const ChannelScale wisps(side, [&](int x, int y) { return at(planes.wisps, x, y); });
    const ChannelScale slopes(side, [&](int x, int y) { return slope(x, y, 1, 0); });
    NoiseGrid grid(side);
    NoiseGrid::Texel* texel = grid.texels.data();
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            *texel++ = {billows(at(planes.billows, x, y)), wisps(at(planes.wisps, x, y)),
                        slopes(slope(x, y, 1, 0)), slopes(slope(x, y, 0, 1))};
    }
    return grid;
}

NoiseGrid halved_noise(const NoiseGrid& fine) {
    NoiseGrid grid(fine.side / 2);
    NoiseGrid::Texel* texel = grid.texels.data();
    for (int y = 0; y < fine.side; y += 2) {
        for (int x = 0; x < fine.side; x += 2, ++texel) {
            const NoiseGrid::Texel four[] = {fine.at(x, y), fine.at(x + 1, y), fine.at(x, y + 1),
                                             fine.at(x + 1, y + 1)};
            for (size_t c = 0; c < NoiseTile::channels; ++c)
                (*texel)[c] = static_cast<int8_t>(
                    (four[0][c] + four[1][c] + four[2][c] + four[3][c] + 2) >> 2);
        }
    }
    return grid;
}

NoiseTile::Level noise_in_strips(const NoiseGrid& grid) {
    const int strips = std::max(grid.side / NoiseTile::strip_width, 1);
    NoiseTile::Level level{grid.side, std::vector<NoiseTile::Texel>(
                                          Size{strips * NoiseTile::row_stride, grid.side}.area() +
                                          size_t{2} * NoiseTile::margin)};
    NoiseTile::Texel* texel = level.texels.data() + NoiseTile::margin;
    for (int left = 0; left < grid.side; left += NoiseTile::strip_width) {
        for (int y = 0; y < grid.side; ++y) {
            for (int x = left; x < left + NoiseTile::row_stride; ++x) {
                const NoiseGrid::Texel top = grid.at(x, y);
                const NoiseGrid::Texel below = grid.at(x, y + 1);
                *texel++ = {{{top[0], below[0]},
                             {top[1], below[1]},
                             {top[2], below[2]},
                             {top[3], below[3]}}};
            }
        }
    }
    return level;
}

}  // namespace

NoiseTile NoiseTile::outline(uint64_t seed) {
    NoisePlanes planes(outline_side);
    HWY_DYNAMIC_DISPATCH(fill_outline)(seed, planes);
    NoiseTile tile;
    tile.levels.push_back(noise_in_strips(quantised_noise(planes)));
    return tile;
}

NoiseTile NoiseTile::detail(uint64_t seed, int side, float roughness, float wisps) {
    NoisePlanes planes(side);
    HWY_DYNAMIC_DISPATCH(fill_detail)(seed, roughness, wisps, planes);
    NoiseTile tile;
    for (NoiseGrid grid = quantised_noise(planes); grid.side > 1; grid = halved_noise(grid))
        tile.levels.push_back(noise_in_strips(grid));
    return tile;
}

}  // namespace starwheel
#endif
