// Places in a galaxy's disc, and what lies at them in one frame.
#if defined(STARWHEEL_EFFECTS_GALAXY_DISC_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_GALAXY_DISC_INL_H
#undef STARWHEEL_EFFECTS_GALAXY_DISC_INL_H
#else
#define STARWHEEL_EFFECTS_GALAXY_DISC_INL_H
#endif

#include <hwy/highway.h>

#include <cstring>

#include "effects/falloff-inl.h"
#include "effects/galaxy/galaxy_view.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// In radii from the middle.
struct DiscPlace {
    [[nodiscard]] HWY_INLINE Floats radius2() const { return hn::MulAdd(x, x, y * y); }
    [[nodiscard]] HWY_INLINE DiscPlace turned(Floats cosine, Floats sine) const {
        return {hn::NegMulAdd(y, sine, x * cosine), hn::MulAdd(x, sine, y * cosine)};
    }
    [[nodiscard]] HWY_INLINE DiscPlace turned(Floats turns) const {
        return turned(sine_of_turns(turns + splat(0.25F)), sine_of_turns(turns));
    }

    Floats x;
    Floats y;
};

struct DiscPlaces {
    [[nodiscard]] HWY_INLINE DiscPlace get(size_t i) const { return {x.get(i), y.get(i)}; }
    HWY_INLINE void set(size_t i, DiscPlace place) {
        x.set(i, place.x);
        y.set(i, place.y);
    }

    Column<float> x;
    Column<float> y;
};

// Filtered texels, with each byte widened to 15 bits. A lane of `even` holds bytes 0 and 2.
struct DiscSamples {
    static constexpr float full = 255 * 128;

    template <int byte>
    [[nodiscard]] HWY_INLINE Floats get(size_t i) const {
        return to_floats(bit_field<byte / 2 * 16, 16>((byte % 2 == 0 ? even : odd).get(i)));
    }

    Column<uint32_t> even;
    Column<uint32_t> odd;
};

// Adds a share of the map, turned by `turn`, to the samples.
HWY_INLINE void add_disc_samples(const DiscMap& map, GalaxyView::Turn turn, float share,
                                 const DiscPlaces& places, DiscSamples& samples) {
    const auto side = static_cast<float>(map.side);
    const float cosine = turn.real() * side / 2;
    const float sine = turn.imag() * side / 2;
    // A share of up to 1, in both halves of each lane.
    const auto fixed = [](Floats value) HWY_ATTR {
        const Bits high = hn::ShiftLeft<16>(rounded_low_bits(value, splat(32767)));
        return hn::Or(high, hn::ShiftRight<16>(high));
    };
    Column<uint32_t> indices;
    Column<uint32_t> across;
    Column<uint32_t> down;
    for (size_t i = 0; i < batch_size; i += lanes) {
        const DiscPlace place = places.get(i);
        const auto held = [&](Floats at)
                              HWY_ATTR { return hn::Min(at_least(at, 0), splat(side - 2)); };
        const Floats x = held(mul_add(place.x, cosine, mul_add(place.y, sine, side / 2)));
        const Floats y = held(mul_add(place.y, cosine, mul_add(place.x, -sine, side / 2)));
        const Floats column = hn::Floor(x);
        const Floats row = hn::Floor(y);
        const Floats strip = hn::Floor(mul_add(column, 1.0F / DiscMap::strip_width, 0.01F));
        // A float holds this exactly, as there are fewer than 2^24 texels.
        indices.set(i, truncated(mul_add(strip, side * DiscMap::strip_stride - DiscMap::strip_width,
                                         mul_add(row, DiscMap::strip_stride, column))));
        across.set(i, fixed(x - column));
        down.set(i, fixed(y - row));
    }
    // One load fetches a texel and its right neighbour, which is quicker than a gather.
    alignas(64) uint32_t pairs[2][2 * batch_size];
    const uint32_t* const upper = map.texels.data();
    const uint32_t* const lower = upper + DiscMap::strip_stride;
    for (size_t i = 0; i < batch_size; ++i) {
        const uint32_t index = indices.values[i];
        std::memcpy(&pairs[0][2 * i], upper + index, 2 * sizeof(uint32_t));
        std::memcpy(&pairs[1][2 * i], lower + index, 2 * sizeof(uint32_t));
    }
    const Shorts weight = hn::BitCast(i16, fixed(splat(share)));
    for (size_t i = 0; i < batch_size; i += lanes) {
        Bits corners[4];
        hn::LoadInterleaved2(u32, &pairs[0][2 * i], corners[0], corners[1]);
        hn::LoadInterleaved2(u32, &pairs[1][2 * i], corners[2], corners[3]);
        const auto blend = [&](Shorts from, Shorts to, const Column<uint32_t>& by) HWY_ATTR {
            return hn::Add(from,
                           hn::MulFixedPoint15(hn::Sub(to, from), hn::BitCast(i16, by.get(i))));
        };
        const auto add_to = [&](Column<uint32_t>& sums, const auto& to_high_byte) HWY_ATTR {
            const auto at = [&](size_t corner) HWY_ATTR {
                return hn::BitCast(
                    i16, hn::ShiftRight<1>(to_high_byte(hn::BitCast(u16, corners[corner]))));
            };
            const Shorts value =
                blend(blend(at(0), at(1), across), blend(at(2), at(3), across), down);
            sums.set(i, hn::BitCast(u32, hn::Add(hn::BitCast(i16, sums.get(i)),
                                                 hn::MulFixedPoint15(value, weight))));
        };
        add_to(samples.even, [](Words both) HWY_ATTR { return hn::ShiftLeft<8>(both); });
        add_to(samples.odd,
               [](Words both) HWY_ATTR { return hn::And(both, hn::Set(u16, 0xff00)); });
    }
}

// What lies at a batch of places in the thin disc.
struct DiscMatter {
    Column<float> old_stars;
    Column<float> young_stars;
    Column<float> gas;
    Column<float> clearness;  // The share of light that passes the dust.
};

HWY_NOINLINE inline void find_matter(const GalaxyView& view, const DiscPlaces& places,
                                     DiscMatter& matter) {
    DiscSamples detail{};
    for (const GalaxyView::DetailCopy& copy : view.copies) {
        if (copy.weight > 0) add_disc_samples(*view.detail, copy.turn, copy.weight, places, detail);
    }
    // Where the copies are far apart they average each other out, which a gain makes up for.
    const float overlap = 2 * view.copies[0].weight * view.copies[1].weight;
    const std::complex<float> between = view.copies[0].turn - view.copies[1].turn;
    const float apart2_at_rim =
        4 * (between.real() * between.real() + between.imag() * between.imag());
    const auto noise = [](Floats sample) HWY_ATTR {
        return mul_add(sample, 2 * detail_deviations / DiscSamples::full, -detail_deviations);
    };
    Column<float> gains;
    DiscPlaces wobbled;
    for (size_t i = 0; i < batch_size; i += lanes) {
        const DiscPlace place = places.get(i);
        const Floats apart2 = times(place.radius2(), apart2_at_rim);
        const Floats unlike = apart2 / (apart2 + splat(0.001F));
        gains.set(i, polynomial(times(unlike, overlap), {0.73F, 0.46F, 1}));
        const Floats stretch = mul_add(noise(detail.get<3>(i)), 0.035F, 1);
        wobbled.set(i, {place.x * stretch, place.y * stretch});
    }
    DiscSamples arms{};
    add_disc_samples(*view.arms, view.arms_turn, 1, wobbled, arms);
    for (size_t i = 0; i < batch_size; i += lanes) {
        const auto amount = [](Floats root)
                                HWY_ATTR { return square(times(root, 1 / DiscSamples::full)); };
        const Floats strand = noise(detail.get<0>(i)) * gains.get(i);
        const Floats cloud = noise(detail.get<1>(i)) * gains.get(i);
        const Floats knot = noise(detail.get<2>(i)) * gains.get(i);
        const Floats lane = amount(arms.get<2>(i));
        const Floats gas = times(arms.get<3>(i), 1 / DiscSamples::full);

        // Dust is thickest in the lanes, and star clouds blow it away.
        const Floats clump =
            rough_exp2(mul_add(lane, 2.2F, mul_add(cloud, -0.35F, mul_add(strand, 1.4F, -0.6F))));
        const Floats depth = lane * mul_add(clump, 1.4F, 0.1F);
        // A cluster of new stars lights the gas round it.
        const Floats excess =
            at_least(mul_add(gas, 2, mul_add(cloud, 0.35F, mul_add(knot, 0.9F, -2.15F))), 0);
        const Floats glow = square(excess) * gas;
        matter.old_stars.set(i, amount(arms.get<0>(i)));
        matter.young_stars.set(i, mul_add(square(glow), 0.06F,
                                          amount(arms.get<1>(i)) * rough_exp2(times(cloud, 0.8F))));
        matter.gas.set(i, glow);
        // This falls more slowly than an exponential, so the thickest dust keeps some detail.
        matter.clearness.set(i, splat(1) / square(mul_add(depth, 0.4F * view.dust, 1)));
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
