// Fractal gradient noise at any places, for pictures that are painted once and kept.
#if defined(STARWHEEL_EFFECTS_FRACTAL_NOISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_FRACTAL_NOISE_INL_H
#undef STARWHEEL_EFFECTS_FRACTAL_NOISE_INL_H
#else
#define STARWHEEL_EFFECTS_FRACTAL_NOISE_INL_H
#endif

#include <hwy/highway.h>

#include <cmath>

#include "base/hash.h"
#include "effects/texels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// A batch of places. Octave n has 2^n cells in a unit.
struct NoisePlaces {
    Column<float> x;
    Column<float> y;
    uint64_t seed = 0;
    float pixel = 0;  // In units. Octaves too fine for it are left out, as they would only glitter.
    // In units: a power of two after which the noise repeats, or 0.
    uint32_t period_x = 0;
    uint32_t period_y = 0;
};

struct Octaves {
    int first;
    int last;
    float gain;  // Of each over the one before.
};

HWY_INLINE Floats lattice_slope(Bits column, Bits row, Floats x, Floats y) {
    const Bits both = hn::Xor(column, row);
    const Ints bits = hn::BitCast(i32, times(hn::Xor(both, hn::ShiftRight<15>(both)), 0x2c1b3c6d));
    return hn::MulAdd(hn::ConvertTo(f32, bits), x,
                      hn::Mul(hn::ConvertTo(f32, hn::ShiftLeft<11>(bits)), y));
}

// Noise with a mean of 0 and a deviation near 1. Each `field` is unlike the others.
HWY_NOINLINE inline Column<float> fractal_noise(const NoisePlaces& places, int field,
                                                Octaves octaves) {
    // Slopes span 32 bits, and an octave with slopes up to 1 has this deviation.
    constexpr float octave_deviation = 0.185F * 0x1p31F;
    const float squared = octaves.gain * octaves.gain;
    float variance = 0;
    for (int octave = octaves.first; octave <= octaves.last; ++octave)
        variance = 1 + variance * squared;
    float gain = 1 / (octave_deviation * std::sqrt(variance));
    Column<float> sums{};
    for (int octave = octaves.first; octave <= octaves.last; ++octave, gain *= octaves.gain) {
        const auto cells = static_cast<float>(1 << octave);
        if (cells * places.pixel > 0.7F) break;
        const uint64_t bits = hash(hash(places.seed, field), octave);
        struct Axis {
            Floats share;
            Floats weight;
            Bits before;
            Bits after;
        };
        // Each octave is shifted, so that their lattices never line up.
        const auto axis = [&](Floats units, uint32_t period, uint32_t key,
                              uint32_t factor) HWY_ATTR {
            const Floats place =
                hn::MulAdd(units, splat(cells), splat(static_cast<float>(key & 255) / 256));
            const Floats whole = hn::Floor(place);
            const Floats share = hn::Sub(place, whole);
            const Bits mask = hn::Set(u32, (period << octave) - 1);
            const Bits cell = hn::Add(truncated(whole), hn::Set(u32, key));
            return Axis{share,
                        hn::Mul(hn::Mul(share, share), hn::MulAdd(share, splat(-2), splat(3))),
                        times(hn::And(cell, mask), factor),
                        times(hn::And(hn::Add(cell, hn::Set(u32, 1)), mask), factor)};
        };
        const Bits salt = hn::Set(u32, static_cast<uint32_t>(bits >> 16));
        for (size_t i = 0; i < batch_size; i += lanes) {
            const Axis x =
                axis(places.x.get(i), places.period_x, static_cast<uint32_t>(bits), 0x9e3779b1);
            const Axis y = axis(places.y.get(i), places.period_y, static_cast<uint32_t>(bits >> 32),
                                0x85ebca6b);
            const auto along = [&](Bits row, Floats down) HWY_ATTR {
                return mixed(lattice_slope(x.before, row, x.share, down),
                             lattice_slope(x.after, row, hn::Sub(x.share, splat(1)), down),
                             x.weight);
            };
            const Floats value =
                mixed(along(hn::Add(y.before, salt), y.share),
                      along(hn::Add(y.after, salt), hn::Sub(y.share, splat(1))), y.weight);
            sums.set(i, hn::MulAdd(value, splat(gain), sums.get(i)));
        }
    }
    return sums;
}

// Pushes the places aside by two fields of noise, which draws what is then looked up into wisps.
HWY_INLINE void warp(NoisePlaces& places, int field, Octaves octaves, float reach) {
    const Column<float> across = fractal_noise(places, field, octaves);
    const Column<float> down = fractal_noise(places, field + 1, octaves);
    for (size_t i = 0; i < batch_size; i += lanes) {
        places.x.set(i, hn::MulAdd(across.get(i), splat(reach), places.x.get(i)));
        places.y.set(i, hn::MulAdd(down.get(i), splat(reach), places.y.get(i)));
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
