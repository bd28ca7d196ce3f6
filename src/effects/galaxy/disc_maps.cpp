#include "effects/galaxy/disc_maps.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/galaxy/disc_maps.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/fractal_noise-inl.h"
#include "effects/galaxy/disc-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

static_assert(DiscMap::side_step % (batch_size / DiscMap::strip_stride) == 0);

// The arms' logarithmic spiral, which straightens into the bar near the middle.
class ArmSpiral {
public:
    explicit ArmSpiral(const Galaxy& galaxy)
        : turns_per_octave_(static_cast<float>(
              std::numbers::ln2 /
              (2 * std::numbers::pi * std::tan(galaxy.pitch * std::numbers::pi / 180)))),
          start_(static_cast<float>(0.04 + 0.24 * galaxy.bar)) {}

    // How far an arm lags at this place, in turns.
    [[nodiscard]] HWY_INLINE Floats lag_at(DiscPlace place) const {
        const Floats far = square(times(place.radius2(), 1 / (start_ * start_)));
        return times(log2_of(far + splat(1)), turns_per_octave_ / 4);
    }

private:
    float turns_per_octave_;
    float start_;
};

// Makes a map from batches of its places. Those outside the disc keep the `outside` texel.
template <class Paint>
HWY_INLINE DiscMap paint_disc(int side, uint32_t outside, const Paint& paint) {
    constexpr int batch_rows = batch_size / DiscMap::strip_stride;
    const int strips = side / DiscMap::strip_width;
    DiscMap map{side,
                std::vector<uint32_t>(Size{strips * DiscMap::strip_stride, side}.area(), outside)};
    const float step = 2 / static_cast<float>(side);
    uint32_t* out = map.texels.data();
    for (int strip = 0; strip < strips; ++strip) {
        const float left = static_cast<float>(strip * DiscMap::strip_width) * step - 1;
        for (int row = 0; row < side; row += batch_rows, out += batch_size) {
            const float top = static_cast<float>(row) * step - 1;
            if (std::hypot(left, top) > 1 + DiscMap::strip_stride * step) continue;
            const auto place_at = [&](size_t i) HWY_ATTR {
                const size_t down = i / DiscMap::strip_stride;
                const size_t across = i % DiscMap::strip_stride;
                return DiscPlace{mul_add(hn::Iota(f32, static_cast<float>(across)), step, left),
                                 splat(top + static_cast<float>(down) * step)};
            };
            paint(place_at, out);
        }
    }
    return map;
}

// From values of 0 to 1.
HWY_INLINE Bits packed_bytes(Floats a, Floats b, Floats c, Floats d) {
    const auto byte = [](Floats value)
                          HWY_ATTR { return truncated(mul_add(clamp_unit(value), 255, 0.5F)); };
    return hn::Or(hn::Or(byte(a), hn::ShiftLeft<8>(byte(b))),
                  hn::Or(hn::ShiftLeft<16>(byte(c)), hn::ShiftLeft<24>(byte(d))));
}

// 1 on each of `count` spokes, falling off between them, the sooner the sharper.
HWY_INLINE Floats spokes(DiscPlace direction, int64_t count, Floats sharpness) {
    DiscPlace power = direction;
    for (int64_t i = 1; i < count; ++i) power = power.turned(direction.x, direction.y);
    return rough_exp2(hn::MulSub(power.x, sharpness, sharpness));
}

// Rises smoothly from 0 to 1 between the two values.
HWY_INLINE Floats rising(Floats value, float from, float to) {
    const Floats share = clamp_unit(mul_add(value, 1 / (to - from), -from / (to - from)));
    return square(share) * mul_add(share, -2, 3);
}

}  // namespace

DiscMap paint_arm_map(const Galaxy& galaxy, uint64_t seed, int side) {
    const ArmSpiral spiral(galaxy);
    const auto branches = static_cast<float>(galaxy.branches);
    const auto bar = static_cast<float>(galaxy.bar);
    const float gap = 1 / static_cast<float>(galaxy.arms);  // In turns.
    const auto chance = static_cast<float>(unit_from(hash(seed, -1)));
    return paint_disc(side, 0, [&](const auto& place_at, uint32_t* out) HWY_ATTR {
        NoisePlaces places;
        places.seed = seed;
        for (size_t i = 0; i < batch_size; i += lanes) {
            const DiscPlace unwound = place_at(i).turned(times(spiral.lag_at(place_at(i)), 0.4F));
            places.x.set(i, unwound.x);
            places.y.set(i, unwound.y);
        }
        const Column<float> bends = fractal_noise(places, 0, {0, 2, 0.5F});
        const Column<float> patches = fractal_noise(places, 1, {1, 2, 0.7F});
        const Column<float> forks = fractal_noise(places, 2, {1, 2, 0.6F});
        for (size_t i = 0; i < batch_size; i += lanes) {
            const DiscPlace place = place_at(i);
            const Floats r = hn::Sqrt(place.radius2() + splat(1e-8F));
            const DiscPlace direction{place.x / r, place.y / r};
            const Floats lag = spiral.lag_at(place);
            const Floats bent = mul_add(bends.get(i) * r, 0.06F * gap, lag);
            const Floats narrow = mul_add(r, 7, 2.8F);
            // `lead` is how far downstream of the arm's ridge, as a share of the gap to the next.
            const auto arm = [&](float lead, float sharpness) HWY_ATTR {
                const Floats main = spokes(direction.turned(bent - splat(lead * gap)), galaxy.arms,
                                           times(narrow, sharpness));
                const Floats branch =
                    spokes(direction.turned(mul_add(forks.get(i), 0.025F,
                                                    mul_add(bent, 0.72F, chance - lead * gap / 2))),
                           2 * galaxy.arms + 1, times(narrow, sharpness * 0.45F));
                return main * rough_exp2(times(patches.get(i), 0.3F)) +
                       branch * rising(r, 0.1F, 0.45F) * rough_exp2(times(patches.get(i), -0.5F)) *
                           splat(branches * 0.6F);
            };
            const Floats edge = square(rising(r, 0.98F, 0.5F));
            const Floats outside_bulge = rising(r, 0.04F + 0.12F * bar, 0.26F + 0.1F * bar);
            const DiscPlace unwound = place.turned(lag);
            const Floats along_bar =
                rough_exp2(mul_add(square(square(times(unwound.x, 1 / (0.04F + 0.27F * bar)))), -1,
                                   times(square(unwound.y), -700)));

            const Floats old =
                mul_add(along_bar, 0.9F * bar,
                        arm(0, 0.45F) * rough_exp2(times(r, -6.5F)) * rising(r, 0, 0.15F)) *
                edge;
            const Floats young = mul_add(arm(0.04F, 1), 0.6F, 0.05F) * outside_bulge *
                                 rough_exp2(times(r, -1.6F)) * edge;
            const Floats dust = mul_add(arm(-0.07F, 2.2F), 0.55F, 0.24F) *
                                rising(r, 0, 0.11F + 0.3F * bar) * rough_exp2(times(r, -0.8F)) *
                                hn::Sqrt(edge);
            const Floats gas = times(arm(0, 1.8F), 0.7F) * hn::Sqrt(outside_bulge * edge);
            hn::StoreU(packed_bytes(hn::Sqrt(old), hn::Sqrt(young), hn::Sqrt(dust), hn::Sqrt(gas)),
                       u32, out + i);
        }
    });
}

DiscMap paint_detail_map(const Galaxy& galaxy, uint64_t seed, int side) {
    const ArmSpiral spiral(galaxy);
    return paint_disc(side, 0x80808080, [&](const auto& place_at, uint32_t* out) HWY_ATTR {
        NoisePlaces round;
        round.seed = seed;
        round.pixel = 2 / static_cast<float>(side);
        // Noise that is sheared part of the way to the arms' spiral crosses them as feathers.
        NoisePlaces sheared = round;
        for (size_t i = 0; i < batch_size; i += lanes) {
            const DiscPlace place = place_at(i);
            const DiscPlace unwound = place.turned(times(spiral.lag_at(place), 0.34F));
            // Detail is finer toward the middle.
            const Floats zoom = splat(1) / hn::Sqrt(hn::Sqrt(place.radius2() + splat(0.01F)));
            round.x.set(i, place.x);
            round.y.set(i, place.y);
            sheared.x.set(i, unwound.x * zoom);
            sheared.y.set(i, unwound.y * zoom);
        }
        const Column<float> strands = fractal_noise(sheared, 3, {3, 6, 0.72F});
        const Column<float> grain = fractal_noise(round, 4, {6, 10, 0.8F});
        const Column<float> clouds = fractal_noise(round, 5, {4, 10, 0.88F});
        const Column<float> knots = fractal_noise(round, 6, {5, 8, 0.7F});
        const Column<float> wobble = fractal_noise(sheared, 7, {2, 4, 0.6F});
        const auto level = [](Floats noise)
                               HWY_ATTR { return mul_add(noise, 0.5F / detail_deviations, 0.5F); };
        for (size_t i = 0; i < batch_size; i += lanes) {
            hn::StoreU(
                packed_bytes(level(mul_add(grain.get(i), 0.48F, times(strands.get(i), 0.92F))),
                             level(clouds.get(i)), level(knots.get(i)),
                             level(mul_add(grain.get(i), 0.15F, wobble.get(i)))),
                u32, out + i);
        }
    });
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(paint_arm_map);
HWY_EXPORT(paint_detail_map);

DiscMap paint_arms(const Galaxy& galaxy, uint64_t seed, int side) {
    return HWY_DYNAMIC_DISPATCH(paint_arm_map)(galaxy, seed, side);
}

DiscMap paint_detail(const Galaxy& galaxy, uint64_t seed, int side) {
    return HWY_DYNAMIC_DISPATCH(paint_detail_map)(galaxy, seed, side);
}
}  // namespace starwheel
#endif
