#include "effects/polar/paths.h"

#include "base/hash.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/polar/paths.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/projected_stars-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// The share of a life over which a star fades in, and out.
constexpr float life_fade = 0.12F;

// The stars now on a batch of paths. Time stays in doubles, so that a long life does not judder.
struct StarBatch {
    double age_s[batch_size];
    double degrees[batch_size];  // At birth, like the radius.
    Column<float> radius;
    Column<float> lived;  // The fraction of its life that has passed.
    Column<float> fade;   // The square root of its opacity, like all fades here.
    Column<float> size;
    Column<uint32_t> hashes;  // The low byte chooses its tint.
    Column<uint32_t> rarity;
};

// Of a life longer than the loop, only one loop's length is shown, fading at each end. Returns the
// time within that excerpt's own loop.
HWY_INLINE double excerpt(uint64_t bits, double time_s, double loop_s, float& fade) {
    const double start_s = loop_s * unit_from(hash(bits, -1));
    const double clock_s = time_s < start_s ? time_s + loop_s : time_s;
    fade = static_cast<float>(std::min(
        std::min(clock_s - start_s, start_s + loop_s - clock_s) / std::min(1.0, loop_s / 4), 1.0));
    return clock_s;
}

// Fills the batch, whether or not all of it is drawn.
HWY_INLINE void fill_batch(const PolarView& view, int64_t first, StarBatch& stars) {
    const Polar& polar = *view.polar;
    const double loop_s = view.context.loop_s;
    const double lifetime_s = view.lifetime_s;
    const bool excerpted = polar.outlives(loop_s);
    const int64_t laps = loop_s > 0 && !excerpted ? std::llround(loop_s / lifetime_s) : 0;
    uint64_t hashes[batch_size];
    double lives[batch_size];
    for (size_t i = 0; i < batch_size; ++i)
        hashes[i] = hash(view.context.seed, first + static_cast<int64_t>(i));
    std::fill_n(lives, batch_size, view.time_s / lifetime_s);
    std::fill_n(stars.fade.values, batch_size, 1.0F);
    for (size_t i = 0; excerpted && i < batch_size; ++i)
        lives[i] = excerpt(hashes[i], view.time_s, loop_s, stars.fade.values[i]) / lifetime_s;
    for (size_t i = 0; !polar.count.is_constant() && i < batch_size; ++i) {
        const auto rank = static_cast<float>(unit_from(hash(hashes[i], -2)));
        stars.fade.values[i] *= std::clamp((view.last_rank - rank) / thinning_width, 0.0F, 1.0F);
    }
    for (size_t i = 0; i < batch_size; ++i) {
        const double begun = lives[i] + polar.stagger * unit_from(hashes[i]);
        const double whole = std::floor(begun);
        const auto lap = static_cast<int64_t>(whole);
        stars.lived.values[i] = static_cast<float>(begun - whole);
        stars.age_s[i] = (begun - whole) * lifetime_s;
        hashes[i] = hash(hashes[i], lap - (lap >= laps ? laps : 0));
    }
    PathStart starts[batch_size];
    for (size_t i = 0; i < batch_size; ++i) {
        stars.hashes.values[i] = static_cast<uint32_t>(hashes[i]);
        stars.rarity.values[i] = static_cast<uint32_t>(hashes[i] >> 32);
        starts[i] = {unit_from(hash(hashes[i], 0)),
                     static_cast<int>(hashes[i] >> 16 & 0xffff) / 65536.0};
    }
    const bool range_moves = !polar.min_radius.is_constant() || !polar.max_radius.is_constant() ||
                             !polar.min_angle.is_constant() || !polar.max_angle.is_constant();
    Polar::SpawnRange spawn_range = polar.spawn_range(0);
    for (size_t i = 0; i < batch_size; ++i) {
        if (range_moves) spawn_range = polar.spawn_range(view.time_s - stars.age_s[i]);
        const Polar::SpawnPoint spawn_point = spawn_range.spawn_point(starts[i]);
        stars.degrees[i] = spawn_point.degrees;
        stars.radius.values[i] = static_cast<float>(spawn_point.radius);
    }
    for (size_t i = 0; i < batch_size; i += lanes) {
        const Floats chance = unit_field<0, 16>(stars.rarity.get(i));
        const Floats rarity = hn::Mul(hn::Mul(chance, chance), chance);
        stars.size.set(i, scaled(rarity, 2.6F * view.size_spread * view.star_size,
                                 (1 - 0.65F * view.size_spread) * view.star_size));
    }
}

// 0 at the far end of a path, and 1 at the near.
HWY_INLINE Floats approach(bool inward, Floats lived) {
    return inward ? hn::Sub(splat(1), lived) : lived;
}

// One axis of the clip box. Stars fade at its edges, but slide off those of the frame.
struct Clip {
    HWY_INLINE Clip(double from, double to, int side)
        : first(splat(from > 0 ? static_cast<float>(from * side) : -1e30F)),
          last(splat(to < 1 ? static_cast<float>(to * side) : 1e30F)) {}

    [[nodiscard]] HWY_INLINE Floats room(Floats place) const {
        return hn::Min(hn::Sub(place, first), hn::Sub(last, place));
    }

    Floats first;
    Floats last;
};

// Places the stars, and gives the share of its life that each had lived by then.
HWY_INLINE void follow(const PolarView& view, const PolarView::TrailSample sample,
                       const StarBatch& stars, ProjectedStars& HWY_RESTRICT projected,
                       Column<float>& HWY_RESTRICT lived) {
    const Polar& polar = *view.polar;
    const double time_s = view.time_s;
    const double lifetime_s = view.lifetime_s;
    double births_s[batch_size];
    double thens_s[batch_size];
    for (size_t i = 0; i < batch_size; ++i) {
        const double age_s = std::min(std::max(stars.age_s[i] - sample.ago_s, 0.0), lifetime_s);
        births_s[i] = time_s - stars.age_s[i];
        thens_s[i] = births_s[i] + age_s;
        lived.values[i] = static_cast<float>(age_s * (1 / lifetime_s));
    }
    double steps[batch_size];
    double degrees[batch_size];
    polar.speed.integrals(births_s, thens_s, steps);
    polar.spin.integrals(births_s, thens_s, degrees);
    for (size_t i = 0; view.motion.is_changed() && i < batch_size; ++i) {
        const auto since_birth = [&](const Rate& rate) {
            return view.motion.travel(rate, time_s - thens_s[i]) -
                   view.motion.travel(rate, stars.age_s[i]);
        };
        steps[i] = since_birth(polar.speed);
        degrees[i] = since_birth(polar.spin);
    }
    Column<float> outward;
    Column<float> turns;
    for (size_t i = 0; i < batch_size; ++i) {
        const double all =
            (stars.degrees[i] + degrees[i] + sample.degrees) * (1.0 / 360) + sample.turns;
        turns.values[i] = static_cast<float>(all - std::floor(all));
        outward.values[i] = static_cast<float>(steps[i] + sample.steps);
    }

    const bool is_geometric = polar.growth.as<Growth>() == Growth::geometric;
    const auto scale = static_cast<float>(view.context.scale());
    for (size_t i = 0; i < batch_size; i += lanes) {
        const Floats from = stars.radius.get(i);
        const Floats doublings = hn::Clamp(outward.get(i), splat(-60), splat(most_doublings));
        outward.set(i, is_geometric ? hn::Mul(from, exp2_of(doublings))
                                    : hn::Max(hn::Add(from, scaled(outward.get(i), radius_step, 0)),
                                              hn::Zero(f32)));
    }
    for (size_t i = 0; i < batch_size; i += lanes) {
        const Floats far = hn::Mul(hn::Min(outward.get(i), splat(far_outside)), splat(scale));
        const Floats cosine = sine_of_turns(hn::Add(turns.get(i), splat(0.25F)));
        projected.x.set(i, hn::Add(hn::Mul(far, cosine), splat(sample.centre_x)));
        projected.y.set(i,
                        hn::Add(hn::Mul(far, sine_of_turns(turns.get(i))), splat(sample.centre_y)));
        projected.radius.set(i, hn::Zero(f32));
    }
    for (size_t i = 0; view.shape_params.shape != Shape::pixel && i < batch_size; i += lanes) {
        const Floats softening = splat(10);
        const Floats magnification =
            hn::Div(hn::Add(outward.get(i), softening), hn::Add(stars.radius.get(i), softening));
        const Floats growth = exp2_of(hn::Mul(log2_of(magnification), splat(view.size_growth)));
        projected.radius.set(i, hn::Min(hn::Mul(stars.size.get(i), growth), splat(view.max_size)));
    }
    for (size_t i = 0; view.wander > 0 && i < batch_size; i += lanes) {
        // It grows as the star does.
        const Floats growth = hn::Max(
            hn::Div(projected.radius.get(i), hn::Max(stars.size.get(i), splat(1e-6F))), splat(1));
        const auto wander = [&](Column<float>& places, uint32_t axis) HWY_ATTR {
            const Floats way = wander_of(stars.hashes.get(i), axis, sample.wander_phases);
            places.set(i, hn::Add(places.get(i), hn::Mul(way, hn::Mul(hn::Min(growth, splat(64)),
                                                                      splat(view.wander)))));
        };
        wander(projected.x, 0);
        wander(projected.y, 1);
    }
}

HWY_INLINE void light(const PolarView& view, float gain, bool inward, const StarBatch& stars,
                      const Column<float>& lived, ProjectedStars& HWY_RESTRICT projected) {
    const Polar& polar = *view.polar;
    const Clip across(polar.clip_left, polar.clip_right, view.context.size.width);
    const Clip down(polar.clip_top, polar.clip_bottom, view.context.size.height);
    const Floats per_edge = splat(1 / static_cast<float>(16 * view.context.scale()));
    for (size_t i = 0; i < batch_size; i += lanes) {
        const Floats room = hn::Min(across.room(projected.x.get(i)), down.room(projected.y.get(i)));
        const Floats inside = clamp_unit(hn::Mul(hn::Sub(room, projected.radius.get(i)), per_edge));
        // A place outside is moved to the edge, so that no trail leads out to it.
        projected.x.set(i, hn::Clamp(projected.x.get(i), across.first, across.last));
        projected.y.set(i, hn::Clamp(projected.y.get(i), down.first, down.last));
        // The whole trail fades with its star, so that none is left when the path starts again.
        const Floats from_end = hn::Min(lived.get(i), hn::Sub(splat(1), stars.lived.get(i)));
        const Floats fade = hn::Mul(hn::Mul(stars.fade.get(i), inside),
                                    clamp_unit(hn::Mul(from_end, splat(1 / life_fade))));
        const Floats nearness =
            clamp_unit(scaled(hn::Sub(approach(inward, lived.get(i)), splat(view.depth_cue)),
                              0.5F / life_fade, 1 - view.depth_cue));
        const Floats amplitude =
            hn::Mul(fade, scaled(nearness, 1 - view.far_brightness, view.far_brightness));
        const Floats level = hn::Mul(hn::Mul(amplitude, amplitude), splat(view.level));
        projected.presence.set(i, fade);
        projected.level.set(
            i, hn::Mul(hn::Min(level, splat(view.shape_params.most_level)), splat(gain)));
    }
}

}  // namespace

void emit_paths(const PolarView& view, int64_t first, int64_t last, PrimitiveSink& sink) {
    const float margin =
        view.shape_params.extent(view.max_size) + static_cast<float>(view.shape_params.block);
    BatchEmitter emitter(view.shape_params,
                         {static_cast<float>(view.context.size.width),
                          static_cast<float>(view.context.size.height), margin},
                         view.opacity, sink);
    const bool inward = view.motion.current(view.polar->speed).mean() < 0;
    const bool color_by_depth = view.polar->style.color_by.as<ColorBy>() != ColorBy::star;
    StarBatch stars;
    StarAttributes attributes;
    ProjectedStars projected[max_trail_pieces + 1];
    for (; first < last; first += batch_size) {
        fill_batch(view, first, stars);
        for (size_t j = 0; j <= view.trail_pieces; ++j) {
            Column<float> lived;
            follow(view, view.samples[j], stars, projected[j], lived);
            light(view, view.samples[j].gain, inward, stars, lived, projected[j]);
        }
        attributes.count = std::min(batch_size, static_cast<size_t>(last - first));
        for (size_t i = 0; i < batch_size; i += lanes) {
            // Stars of one age are as near as each other, so their order never changes.
            const Floats nearness = approach(inward, stars.lived.get(i));
            attributes.depth.set(i, hn::Neg(nearness));
            attributes.tint.set(i, color_by_depth ? truncated(hn::Mul(nearness, splat(255.5F)))
                                                  : bit_field<0, 8>(stars.hashes.get(i)));
        }
        for (size_t i = 0; i < batch_size; i += lanes)
            attributes.rank.set(i, unit_field<0, 16>(hn::Not(stars.rarity.get(i))));
        if (view.shape_params.has_seeds) attributes.seed = stars.rarity;
        emitter.draw({projected, view.trail_pieces + 1}, attributes);
    }
    emitter.flush();
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(emit_paths);
void emit_paths(const PolarView& view, int64_t first, int64_t last, PrimitiveSink& sink) {
    HWY_DYNAMIC_DISPATCH(emit_paths)(view, first, last, sink);
}
}  // namespace starwheel
#endif
