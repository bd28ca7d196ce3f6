#include "effects/starfield/cell_grid.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/starfield/cell_grid.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/projected_stars-inl.h"
#include "effects/starfield/stars-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// A trail that reaches out of the field stops at its face, where it is dark.
HWY_INLINE Floats depth_of(const StarUniforms& uniforms, const CellGrid& grid,
                           const GridProjection& view, Floats share) {
    return hn::Clamp(scaled(share, grid.thickness, view.depth), splat(uniforms.near_plane),
                     splat(1));
}

HWY_INLINE Floats distance_of(const GridProjection& view, Floats depth) {
    return scaled(depth, view.distance_gain, view.distance_bias);
}

// Dims the stars by what is in front of them.
HWY_INLINE void occlude(const Occluder& occluder, const Column<float>& depths, size_t count,
                        ProjectedStars& projected) {
    Column<float> shown;
    occluder.transmittance(projected.x.values, projected.y.values, depths.values, count,
                           shown.values);
    for (size_t i = 0; i < count; i += lanes) {
        projected.level.set(i, hn::Mul(projected.level.get(i), shown.get(i)));
        projected.presence.set(i, hn::Mul(projected.presence.get(i), hn::Sqrt(shown.get(i))));
    }
}

// 0 at the far plane and 1 at the near.
HWY_INLINE Floats nearness_of(const StarUniforms& uniforms, Floats depth) {
    return hn::Mul(hn::Sub(splat(1), depth), splat(1 / (1 - uniforms.near_plane)));
}

// Pushes stars aside by a few waves that cross the world. Each pushes along its own crests, so that
// stars swirl and hardly bunch.
HWY_INLINE void blow(const StarUniforms& uniforms, const GridProjection& view,
                     const Column<float>& depths, size_t count, ProjectedStars& projected) {
    struct Eddy {
        Vec2 way;
        float cycles;
        float cycles_in_depth;
        float push;
    };
    constexpr Eddy eddies[] = {{{0.28F, 0.96F}, 1, 0.9F, 0.5F},
                               {{-0.8F, 0.6F}, 1.37F, -1.3F, 0.3F},
                               {{0.96F, 0.28F}, 2.3F, 2.1F, 0.2F}};
    for (size_t i = 0; i < count; i += lanes) {
        const Floats distance = distance_of(view, depths.get(i));
        const Floats to_eddies = hn::Mul(distance, splat(1 / uniforms.eddy_size));
        const Floats x = hn::Mul(hn::Sub(projected.x.get(i), splat(uniforms.width / 2)), to_eddies);
        const Floats y =
            hn::Mul(hn::Sub(projected.y.get(i), splat(uniforms.height / 2)), to_eddies);
        const Floats reach = hn::Div(splat(uniforms.gusts), distance);
        for (size_t j = 0; j < std::size(eddies); ++j) {
            const Eddy& eddy = eddies[j];
            const Floats turns =
                hn::Add(hn::Add(scaled(x, eddy.way.x * eddy.cycles, view.gust_phases[j]),
                                hn::Mul(y, splat(eddy.way.y * eddy.cycles))),
                        hn::Mul(depths.get(i), splat(eddy.cycles_in_depth)));
            const Floats push = hn::Mul(sine_of_turns(turns), reach);
            projected.x.set(
                i, hn::Add(projected.x.get(i), hn::Mul(push, splat(eddy.way.y * eddy.push))));
            projected.y.set(
                i, hn::Sub(projected.y.get(i), hn::Mul(push, splat(eddy.way.x * eddy.push))));
        }
    }
}

// The squared distance from the vanishing point, in sizes of the spotlight.
HWY_INLINE Floats off_spotlight(const StarUniforms& uniforms, const ProjectedStars& projected,
                                size_t i) {
    const Floats per_size = splat(1 / uniforms.spotlight_size);
    const Floats x =
        hn::Mul(hn::Sub(projected.x.get(i), splat(uniforms.vanishing_point.x)), per_size);
    const Floats y =
        hn::Mul(hn::Sub(projected.y.get(i), splat(uniforms.vanishing_point.y)), per_size);
    return hn::Add(hn::Mul(x, x), hn::Mul(y, y));
}

HWY_INLINE void project(const StarUniforms& uniforms, const CellGrid& grid,
                        const GridProjection& view, const Stars& stars, float trail_amplitude,
                        ProjectedStars& HWY_RESTRICT projected) {
    Column<float> depths;
    Column<float> off_axis;
    for (size_t i = 0; i < stars.count; i += lanes) {
        const Floats column = stars.column.get(i);
        const Floats row = stars.row.get(i);
        const Floats share = stars.share.get(i);
        const Floats x = hn::Add(scaled(column, view.per_column.x, view.origin.x),
                                 hn::Mul(row, splat(view.per_row.x)));
        const Floats y = hn::Add(scaled(column, view.per_column.y, view.origin.y),
                                 hn::Mul(row, splat(view.per_row.y)));
        const Floats depth = depth_of(uniforms, grid, view, share);
        const Floats zoom = hn::Div(splat(1), distance_of(view, depth));
        projected.x.set(i,
                        hn::Add(hn::Mul(x, zoom), scaled(share, view.per_share.x, view.centre.x)));
        projected.y.set(i,
                        hn::Add(hn::Mul(y, zoom), scaled(share, view.per_share.y, view.centre.y)));
        projected.radius.set(i,
                             hn::Min(hn::Mul(stars.size.get(i), zoom), splat(uniforms.max_size)));
        depths.set(i, depth);
        // By how much it will miss the camera, which does not change as it comes.
        const Floats miss_x = hn::Add(x, hn::Mul(depth, splat(uniforms.drift_per_depth.x)));
        const Floats miss_y = hn::Add(y, hn::Mul(depth, splat(uniforms.drift_per_depth.y)));
        off_axis.set(i, hn::Add(hn::Mul(miss_x, miss_x), hn::Mul(miss_y, miss_y)));
    }
    for (size_t i = 0; uniforms.wander > 0 && i < stars.count; i += lanes) {
        const Floats reach = hn::Div(splat(uniforms.wander), distance_of(view, depths.get(i)));
        const auto wander = [&](Column<float>& places, uint32_t axis) HWY_ATTR {
            places.set(i, hn::Add(places.get(i),
                                  hn::Mul(wander_of(stars.random.get(i), axis, view.wander_phases),
                                          reach)));
        };
        wander(projected.x, 0);
        wander(projected.y, 1);
    }
    if (uniforms.gusts > 0) blow(uniforms, view, depths, stars.count, projected);
    for (size_t i = 0; uniforms.blur_per_nearness > 0 && i < stars.count; i += lanes) {
        const Floats from_focus =
            hn::Sub(nearness_of(uniforms, depths.get(i)), splat(uniforms.focus));
        projected.blur.set(i, hn::Mul(hn::Abs(from_focus), splat(uniforms.blur_per_nearness)));
    }
    constexpr float near_fade = 0.06F;
    const float gain = uniforms.opacity * trail_amplitude * trail_amplitude;
    const float per_zone =
        uniforms.clear_zone > 0 ? 2 / (uniforms.clear_zone * uniforms.clear_zone) : 0;
    for (size_t i = 0; i < stars.count; i += lanes) {
        const Floats nearness = nearness_of(uniforms, depths.get(i));
        Floats presence = stars.presence.get(i);
        if (uniforms.fades_in_depth) {
            Floats fade = hn::Min(hn::Mul(nearness, splat(1 / uniforms.depth_fade)),
                                  scaled(nearness, -1 / near_fade, 1 / near_fade));
            if (per_zone > 0) fade = hn::Min(fade, scaled(off_axis.get(i), per_zone, -2));
            presence = hn::Mul(presence, clamp_unit(fade));
        }
        projected.presence.set(i, presence);
        const Floats amplitude =
            hn::Mul(hn::Mul(stars.amplitude.get(i), presence),
                    scaled(nearness, 1 - uniforms.far_brightness, uniforms.far_brightness));
        Floats level = hn::Mul(hn::Mul(amplitude, amplitude), splat(uniforms.level));
        if (uniforms.spotlight > 0) {
            const Floats off = hn::Add(off_spotlight(uniforms, projected, i), splat(1));
            level = hn::Add(level,
                            hn::Div(hn::Mul(level, splat(uniforms.spotlight)), hn::Mul(off, off)));
        }
        projected.level.set(
            i, hn::Mul(hn::Min(level, splat(uniforms.shape_params.most_level)), splat(gain)));
    }
    for (const Occluder* occluder : uniforms.occluders)
        occlude(*occluder, depths, stars.count, projected);
}

HWY_INLINE Bits tint_of(const StarUniforms& uniforms, const CellGrid& grid,
                        const GridProjection& now, const Stars& stars,
                        const ProjectedStars& projected, size_t i) {
    if (uniforms.color_by == ColorBy::star) return bit_field<0, 8>(stars.random.get(i));
    if (uniforms.color_by == ColorBy::distance) {
        // Each star is a little ahead or behind, or the colours would form rings.
        const Floats own = unit_field<0, 8>(stars.random.get(i));
        const Floats off =
            hn::Mul(off_spotlight(uniforms, projected, i), scaled(hn::Mul(own, own), 2.4F, 0.4F));
        return truncated(hn::Sub(splat(255.5F), hn::Div(splat(255.5F), hn::Add(off, splat(1)))));
    }
    const Floats nearness =
        nearness_of(uniforms, depth_of(uniforms, grid, now, stars.share.get(i)));
    // Open space has most of its stars far away, so a root shares the colours out more evenly.
    const Floats along = uniforms.tube.turns_per_column > 0 ? nearness : hn::Sqrt(nearness);
    return truncated(hn::Mul(along, splat(255.5F)));
}

HWY_INLINE void keep_slice(const StarUniforms& uniforms, const CellGrid& grid,
                           const GridProjection& now, Stars& stars) {
    for (size_t i = 0; i < stars.count; i += lanes) {
        const Floats depth = scaled(stars.share.get(i), grid.thickness, now.depth);
        const Mask is_in = hn::And(hn::Ge(depth, splat(uniforms.least_depth)),
                                   hn::Lt(depth, splat(uniforms.most_depth)));
        stars.presence.set(i, hn::IfThenElseZero(is_in, stars.presence.get(i)));
    }
}

// By value, so that the compiler knows that no store changes them.
void emit_run(const StarUniforms uniforms, const CellGrid grid,
              std::span<const GridProjection> views, const CellRun run, PrimitiveSink& sink) {
    const float nearest = views[0].depth;
    const float farthest = nearest + grid.thickness;
    if (nearest >= uniforms.most_depth || farthest < uniforms.least_depth) return;
    const bool is_sliced = nearest < uniforms.least_depth || farthest >= uniforms.most_depth;
    BatchEmitter emitter(uniforms.shape_params, {uniforms.width, uniforms.height, grid.margin},
                         uniforms.opacity, sink);
    const float fade_per_piece =
        uniforms.trail_fade / static_cast<float>(std::max(uniforms.trail_pieces, 1));
    Stars stars;
    StarAttributes attributes;
    ProjectedStars projected[max_trail_pieces + 1];
    for (uint32_t first = 0; first < run.count; first += batch_size) {
        find_stars(uniforms, grid, run, first, stars);
        if (is_sliced) keep_slice(uniforms, grid, views[0], stars);
        for (size_t j = 0; j < views.size(); ++j) {
            const GridProjection view = views[j];
            project(uniforms, grid, view, stars, 1 - fade_per_piece * static_cast<float>(j),
                    projected[j]);
        }
        attributes.count = stars.count;
        for (size_t i = 0; i < stars.count; i += lanes) {
            attributes.tint.set(i, tint_of(uniforms, grid, views[0], stars, projected[0], i));
            attributes.seed.set(i, stars.random.get(i));
            attributes.depth.set(i, scaled(stars.share.get(i), grid.thickness, views[0].depth));
        }
        for (size_t i = 0; uniforms.shape_params.uses_rank() && i < stars.count; i += lanes)
            attributes.rank.set(i, rank_of(stars, i));
        emitter.draw({projected, views.size()}, attributes);
    }
    emitter.flush();
}

}  // namespace

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(emit_run);
void emit_stars(const StarUniforms& uniforms, const CellGrid& grid,
                std::span<const GridProjection> views, const CellRun& run, PrimitiveSink& sink) {
    HWY_DYNAMIC_DISPATCH(emit_run)(uniforms, grid, views, run, sink);
}
}  // namespace starwheel
#endif
