// Places a galaxy's single stars, which are as bright as the part of the disc that they are
// passing.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/hash.h"
#include "effects/galaxy/galaxy_view.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/galaxy/stars.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/galaxy/disc-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

struct RingStars {
    DiscPlaces places;
    Column<float> x;  // In pixels.
    Column<float> y;
    Column<float> level;
    Column<float> color;  // From 0 to 1.
};

// In a loop, each star lives for one loop from a moment of its own, and then starts again.
HWY_INLINE void place_ring_stars(const GalaxyView& view, StarRing ring, int first,
                                 RingStars& stars) {
    const auto key = static_cast<uint32_t>(hash(hash(view.seed, ring.first_rank), ring.index));
    const auto ranks = static_cast<float>(ring.ranks);
    const float fading = view.slip == 0 ? 0 : 1;
    for (size_t i = 0; i < batch_size; i += lanes) {
        const Bits number = hn::Iota(u32, static_cast<uint32_t>(first) + static_cast<uint32_t>(i));
        const Bits where = mix(hn::Add(number, hn::Set(u32, key)));
        const Bits what = mix(hn::Not(where));
        const Bits how = mix(hn::Not(what));
        const Floats lives = unit_field<0, 16>(what) + splat(view.loop_share);
        const Floats life = hn::Floor(lives);
        // Stars go round the ring roughly in order, which keeps the maps' texels in the cache.
        const Floats home = scaled(to_floats(number), 1.0F / StarRing::stars, view.turned) +
                            scaled(unit_field<0, 16>(where), 0.03F, 0);
        const Floats turns = home - life * splat(view.slip);
        const Floats area =
            scaled(unit_field<16, 16>(where), 1 / ranks, static_cast<float>(ring.index) / ranks);
        const Floats radius = hn::Sqrt(area) * scaled(area, 0.3F, 0.62F);
        const DiscPlace place{radius * sine_of_turns(turns + splat(0.25F)),
                              radius * sine_of_turns(turns)};
        stars.places.set(i, place);

        const Floats height = unit_field<0, 8>(how) - unit_field<8, 8>(how);
        const Floats across =
            place.y * splat(view.dust_aspect) + height * splat(0.018F * view.tilt_sine);
        stars.x.set(i, scaled(place.x, view.long_axis.real(), view.center.real()) +
                           across * splat(view.short_axis.real()));
        stars.y.set(i, scaled(place.x, view.long_axis.imag(), view.center.imag()) +
                           across * splat(view.short_axis.imag()));

        const Floats from_end = splat(0.5F) - hn::Abs(lives - life - splat(0.5F));
        const Floats presence = hn::Min(scaled(from_end, 4, 1 - fading), splat(1));
        const Floats rank =
            scaled(unit_field<16, 16>(what), ranks, static_cast<float>(ring.first_rank) + 0.02F);
        stars.level.set(i, presence * rough_exp2(times(log2_of(rank), -star_falloff)));
        stars.color.set(i, unit_field<16, 16>(how));
    }
}

}  // namespace

void emit_ring_stars(const GalaxyView& view, StarRing ring, Size frame, PrimitiveSink& sink) {
    const float reach = std::sqrt(view.star_radius * (view.star_radius + disc_edge));
    const auto near_frame = [&](Floats at, int side) HWY_ATTR {
        const float half = static_cast<float>(side) / 2;
        return hn::Lt(hn::Abs(at - splat(half)), splat(half + reach));
    };
    std::array<Dot, StarRing::stars> dots;
    size_t count = 0;
    for (int first = 0; first < StarRing::stars; first += batch_size) {
        RingStars stars;
        place_ring_stars(view, ring, first, stars);
        DiscMatter matter;
        find_matter(view, stars.places, matter);
        Column<uint32_t> tints;
        for (size_t i = 0; i < batch_size; i += lanes) {
            const Floats clear = matter.clearness.get(i);
            const Floats young = matter.young_stars.get(i);
            const Floats crowd =
                hn::Min(mul_add(matter.gas.get(i), 0.1F, young) + splat(0.004F), splat(1));
            const Floats level =
                mul_add(stars.level.get(i) * crowd * clear, view.star_level, -unseen_star_level);
            const Mask shown = hn::And(near_frame(stars.x.get(i), frame.width),
                                       near_frame(stars.y.get(i), frame.height));
            stars.level.set(i,
                            hn::IfThenElseZero(shown, hn::Min(level, splat(view.most_star_level))));
            tints.set(i, truncated(scaled(stars.color.get(i), 256, 0)));
        }
        for (size_t i = 0; i < batch_size; ++i) {
            dots[count] = {{stars.x.values[i], stars.y.values[i], view.star_radius, reach,
                            stars.level.values[i]},
                           tints.values[i]};
            count += stars.level.values[i] >= 1 ? 1 : 0;
        }
    }
    if (count > 0) sink.add(view.star_brush, std::span<const Dot>(dots.data(), count));
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(emit_ring_stars);

void emit_galaxy_stars(const GalaxyView& view, StarRing ring, Size frame, PrimitiveSink& sink) {
    HWY_DYNAMIC_DISPATCH(emit_ring_stars)(view, ring, frame, sink);
}
}  // namespace starwheel
#endif
