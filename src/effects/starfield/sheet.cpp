#include "effects/starfield/sheet.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/starfield/sheet.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/starfield/stars-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// A batch of stars on screen at one moment.
struct Sights {
    Column<float> x;
    Column<float> y;
    Column<float> radius;
    Column<float> level;
    Column<float> presence;  // A square root, as for stars.

    [[nodiscard]] Knot knot(size_t i) const {
        return {x.values[i], y.values[i], radius.values[i], level.values[i]};
    }
};

// A trail that reaches out of the field stops at its face, where it is dark.
HWY_INLINE Floats depth_of(const Look& look, const Sheet& sheet, const View& view, Floats share) {
    return hn::Clamp(scaled(share, sheet.thickness, view.depth), splat(look.near_plane), splat(1));
}

// 0 at the far plane and 1 at the near.
HWY_INLINE Floats nearness_of(const Look& look, Floats depth) {
    return hn::Mul(hn::Sub(splat(1), depth), splat(1 / (1 - look.near_plane)));
}

HWY_INLINE void see(const Look& look, const Sheet& sheet, const View& view, const Stars& stars,
                    float trail_amplitude, Sights& HWY_RESTRICT sights) {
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
        const Floats depth = depth_of(look, sheet, view, share);
        const Floats zoom = hn::Div(splat(1), depth);
        sights.x.set(i, hn::Add(hn::Mul(x, zoom), scaled(share, view.per_share.x, view.centre.x)));
        sights.y.set(i, hn::Add(hn::Mul(y, zoom), scaled(share, view.per_share.y, view.centre.y)));
        sights.radius.set(i, hn::Min(hn::Mul(stars.size.get(i), zoom), splat(look.max_size)));
        depths.set(i, depth);
        // By how much it will miss the camera, which does not change as it comes.
        const Floats miss_x = hn::Add(x, hn::Mul(depth, splat(look.drift_per_depth.x)));
        const Floats miss_y = hn::Add(y, hn::Mul(depth, splat(look.drift_per_depth.y)));
        off_axis.set(i, hn::Add(hn::Mul(miss_x, miss_x), hn::Mul(miss_y, miss_y)));
    }
    constexpr float near_fade = 0.06F;
    const float gain = look.opacity * trail_amplitude * trail_amplitude;
    const float per_zone = look.clear_zone > 0 ? 2 / (look.clear_zone * look.clear_zone) : 0;
    for (size_t i = 0; i < stars.count; i += lanes) {
        const Floats nearness = nearness_of(look, depths.get(i));
        Floats presence = stars.presence.get(i);
        if (look.fades_in_depth) {
            Floats fade = hn::Min(hn::Mul(nearness, splat(1 / look.depth_fade)),
                                  scaled(nearness, -1 / near_fade, 1 / near_fade));
            if (per_zone > 0) fade = hn::Min(fade, scaled(off_axis.get(i), per_zone, -2));
            presence = hn::Mul(presence, clamp_unit(fade));
        }
        sights.presence.set(i, presence);
        const Floats amplitude =
            hn::Mul(hn::Mul(stars.amplitude.get(i), presence),
                    scaled(nearness, 1 - look.far_brightness, look.far_brightness));
        const Floats level = hn::Mul(hn::Mul(amplitude, amplitude), splat(look.level));
        sights.level.set(i, hn::Mul(hn::Min(level, splat(max_level)), splat(gain)));
    }
}

HWY_INLINE Bits tint_of(const Look& look, const Sheet& sheet, const View& now, const Stars& stars,
                        size_t i) {
    if (!look.color_by_depth) return bit_field<0, 8>(stars.genes.get(i));
    const Floats nearness = nearness_of(look, depth_of(look, sheet, now, stars.share.get(i)));
    // Open space has most of its stars far away, so a root shares the colours out more evenly.
    const Floats along = look.tube.turns_per_column > 0 ? nearness : hn::Sqrt(nearness);
    return truncated(hn::Mul(along, splat(255.5F)));
}

HWY_INLINE uint64_t first_bits(size_t count) {
    return count >= batch_size ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

// A bit for each star of the batch that is lit, and whose path comes near enough to the picture.
HWY_INLINE uint64_t stars_that_show(const Look& look, float margin, std::span<const Sights> path,
                                    size_t count) {
    uint64_t shown = 0;
    for (size_t i = 0; i < count; i += lanes) {
        Floats left = path[0].x.get(i);
        Floats top = path[0].y.get(i);
        Floats level = path[0].level.get(i);
        Floats right = left;
        Floats bottom = top;
        for (const Sights& then : path.subspan(1)) {
            left = hn::Min(left, then.x.get(i));
            right = hn::Max(right, then.x.get(i));
            top = hn::Min(top, then.y.get(i));
            bottom = hn::Max(bottom, then.y.get(i));
            level = hn::Max(level, then.level.get(i));
        }
        const Mask across =
            hn::And(hn::Ge(right, splat(-margin)), hn::Lt(left, splat(look.width + margin)));
        const Mask down =
            hn::And(hn::Ge(bottom, splat(-margin)), hn::Lt(top, splat(look.height + margin)));
        uint8_t bits[8] = {};
        hn::StoreMaskBits(f32, hn::And(hn::And(across, down), hn::Ge(level, splat(1))), bits);
        shown |= uint64_t{bits[0]} << i;
    }
    return shown & first_bits(count);
}

void emit_points(const Look look, const Sheet sheet, const View view, const CellRun run,
                 PrimitiveSink& sink) {
    const Floats per_block = splat(1 / static_cast<float>(look.nib.block));
    Stars stars;
    Sights now;
    for (uint32_t first = 0; first < run.count; first += batch_size) {
        find_stars(look, sheet, run, first, stars);
        see(look, sheet, view, stars, 1, now);
        const uint64_t shown = stars_that_show(look, 0, {&now, 1}, stars.count);
        Point points[batch_size];
        for (size_t i = 0; i < stars.count; i += lanes) {
            const Bits place =
                hn::Or(truncated(hn::Mul(now.x.get(i), per_block)),
                       hn::ShiftLeft<16>(truncated(hn::Mul(now.y.get(i), per_block))));
            const Bits ink = hn::Or(truncated(now.level.get(i)),
                                    hn::ShiftLeft<16>(tint_of(look, sheet, view, stars, i)));
            hn::StoreInterleaved2(place, ink, u32, reinterpret_cast<uint32_t*>(points + i));
        }
        // Few are hidden and order is free, so each gap takes the last point.
        size_t count = stars.count;
        for (uint64_t hidden = ~shown & first_bits(count); hidden != 0;
             hidden ^= std::bit_floor(hidden)) {
            points[std::countr_zero(std::bit_floor(hidden))] = points[--count];
        }
        sink.add(look.nib.sharp_brush, std::span(points, count));
    }
}

void emit_shapes(const Look look, const Sheet sheet, std::span<const View> views, const CellRun run,
                 PrimitiveSink& sink) {
    Pen pen(look.nib, sink);
    const float fade_per_piece =
        look.trail_fade / static_cast<float>(std::max(look.trail_pieces, 1));
    Stars stars;
    Sights sights[max_trail_pieces + 1];
    Knot path[max_trail_pieces + 1];
    for (uint32_t first = 0; first < run.count; first += batch_size) {
        find_stars(look, sheet, run, first, stars);
        for (size_t j = 0; j < views.size(); ++j) {
            see(look, sheet, views[j], stars, 1 - fade_per_piece * static_cast<float>(j),
                sights[j]);
        }
        Column<uint32_t> tints;
        for (size_t i = 0; i < stars.count; i += lanes)
            tints.set(i, tint_of(look, sheet, views[0], stars, i));
        uint64_t shown = stars_that_show(look, sheet.margin, {sights, views.size()}, stars.count);
        for (; shown != 0; shown &= shown - 1) {
            const auto i = static_cast<size_t>(std::countr_zero(shown));
            if (is_textured(look.nib.shape)) {
                const float presence = sights[0].presence.values[i];
                pen.sprite(sights[0].knot(i), look.opacity * presence * presence,
                           views[0].depth + sheet.thickness * stars.share.values[i],
                           tints.values[i]);
            } else if (views.size() == 1) {
                pen.dot(sights[0].knot(i), tints.values[i]);
            } else {
                for (size_t j = 0; j < views.size(); ++j) path[j] = sights[j].knot(i);
                pen.trail({path, views.size()}, tints.values[i]);
            }
        }
    }
    pen.flush();
}

}  // namespace

void emit_stars(const Look& look, const Sheet& sheet, std::span<const View> views,
                const CellRun& run, PrimitiveSink& sink) {
    if (look.nib.shape == Shape::pixel && views.size() == 1) {
        emit_points(look, sheet, views[0], run, sink);
    } else {
        emit_shapes(look, sheet, views, run, sink);
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(emit_stars);
void emit_stars(const Look& look, const Sheet& sheet, std::span<const View> views,
                const CellRun& run, PrimitiveSink& sink) {
    HWY_DYNAMIC_DISPATCH(emit_stars)(look, sheet, views, run, sink);
}
}  // namespace starwheel
#endif
