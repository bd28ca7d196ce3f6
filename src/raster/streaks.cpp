#include <algorithm>
#include <cmath>
#include <numbers>

#include "raster/draw.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/streaks.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// A streak's line, with the head at the origin.
struct Axis {
    float length;
    float per_length;
    float unit_x;
    float unit_y;
    // One pixel of the shorter axis, measured across the line. Edges this soft give every column
    // of a streak the same light at any angle.
    float side_ramp;
};

// A quantity that changes evenly along the streak.
struct Ramp {
    HWY_INLINE Ramp(float at_head, float per_pixel)
        : start(splat(at_head)), change(splat(per_pixel)) {}
    HWY_INLINE Ramp(float at_head, float at_tail, const Axis& axis)
        : Ramp(at_head, (at_tail - at_head) * axis.per_length) {}

    [[nodiscard]] HWY_INLINE Floats at(Floats along) const {
        return hn::MulAdd(along, change, start);
    }

    Floats start;
    Floats change;
};

// Each pen shades a place along and across the line, in pixels from its `origin` and, across,
// times its `across_scale`.

// A box with soft edges.
struct ThinPen {
    HWY_INLINE ThinPen(const Streak& streak, const Axis& axis)
        : ThinPen(streak, 1 / axis.side_ramp, -overhang(streak.head, streak.head_is_joint),
                  axis.length + overhang(streak.tail, streak.tail_is_joint)) {}

    HWY_INLINE ThinPen(const Streak& streak, float per_ramp, float first, float last)
        : origin((first + last) / 2),
          across_scale(per_ramp),
          half_length(splat(last - origin)),
          reach(about_middle(streak.head.radius * per_ramp + 0.5F,
                             streak.tail.radius * per_ramp + 0.5F, last - first)),
          root(about_middle(std::sqrt(streak.head.level), std::sqrt(streak.tail.level),
                            last - first)) {}

    static HWY_INLINE float overhang(const Spot& spot, bool is_joint) {
        return 0.5F + (is_joint ? 0 : std::numbers::pi_v<float> / 4 * spot.radius);
    }
    static HWY_INLINE Ramp about_middle(float at_head, float at_tail, float length) {
        return {(at_head + at_tail) / 2, (at_tail - at_head) * (1 / length)};
    }

    [[nodiscard]] HWY_INLINE Shade shade(Floats along, Floats across) const {
        const Floats sides = hn::Sub(reach.at(along), hn::Abs(across));
        const Floats ends = hn::Sub(half_length, hn::Abs(along));
        const Floats amplitude = root.at(along);
        return {hn::Mul(clamp_unit(sides), clamp_unit(ends)), hn::Mul(amplitude, amplitude)};
    }

    float origin;
    float across_scale;
    Floats half_length;
    Ramp reach;
    Ramp root;
};

struct DiscSection {
    HWY_INLINE DiscSection(const Streak& streak, const Axis& axis)
        : per_ramp(splat(1 / axis.side_ramp)),
          at_centre(streak.head.radius / axis.side_ramp + 0.5F,
                    streak.tail.radius / axis.side_ramp + 0.5F, axis) {}

    [[nodiscard]] HWY_INLINE Shade at(Floats along, Floats distance_squared, Floats peak) const {
        return {
            clamp_unit(hn::NegMulAdd(hn::Sqrt(distance_squared), per_ramp, at_centre.at(along))),
            peak};
    }

    Floats per_ramp;
    Ramp at_centre;
};

struct GlowSection {
    HWY_INLINE GlowSection(const Streak& streak, const Axis& axis, const Brush& brush)
        : per_reach(1 / streak.head.reach, 1 / streak.tail.reach, axis),
          per_core(1 / (glow_core * streak.head.radius), 1 / (glow_core * streak.tail.radius),
                   axis),
          core(splat(1 - brush.halo)),
          halo(splat(brush.halo)) {}

    [[nodiscard]] HWY_INLINE Shade at(Floats along, Floats distance_squared, Floats peak) const {
        const Floats reaches = per_reach.at(along);
        const Floats cores = per_core.at(along);
        const Shade glow =
            glow_profile(hn::NegMulAdd(distance_squared, hn::Mul(reaches, reaches), splat(1)),
                         hn::MulAdd(distance_squared, hn::Mul(cores, cores), splat(1)), core, halo);
        return {glow.coverage, hn::Mul(glow.level, peak)};
    }

    Ramp per_reach;
    Ramp per_core;
    Floats core;
    Floats halo;
};

struct PartSection {
    [[nodiscard]] HWY_INLINE Shade at(Floats along, Floats distance_squared, Floats peak) const {
        return part.of(whole.at(along, distance_squared, peak), distance_squared);
    }

    GlowSection whole;
    Part part;
};

// The weights of the streaks that meet at a joint sum to 1, so that no bead shows there.
struct Joints {
    HWY_INLINE Joints(const Streak& streak, const Axis& axis)
        : Joints(streak.head_is_joint ? 0.5F / joint_overlap(streak.head) : 0,
                 streak.tail_is_joint ? 0.5F / joint_overlap(streak.tail) : 0, axis.length) {}

    HWY_INLINE Joints(float head_slope, float tail_slope, float length)
        : rise(head_slope > 0 ? 0.5F : 1, head_slope),
          fall(tail_slope > 0 ? 0.5F + tail_slope * length : 1, -tail_slope),
          first(splat(head_slope > 0 ? -1e9F : 0)),
          last(splat(tail_slope > 0 ? 1e9F : length)) {}

    [[nodiscard]] HWY_INLINE Floats weight(Floats along) const {
        return clamp_unit(hn::Min(rise.at(along), fall.at(along)));
    }

    Ramp rise;
    Ramp fall;
    Floats first;  // A joint has no round end: the line runs on.
    Floats last;
};

template <class Section, bool jointed>
struct RoundPen {
    HWY_INLINE RoundPen(const Streak& streak, const Axis& axis, const Section& across)
        : section(across),
          root(std::sqrt(streak.head.level), std::sqrt(streak.tail.level), axis),
          joints(streak, axis),
          length(splat(axis.length)) {}

    [[nodiscard]] HWY_INLINE Shade shade(Floats along, Floats across) const {
        const Floats on_line = hn::Clamp(along, hn::Zero(f32), length);
        const Floats past_end =
            hn::Sub(along, jointed ? hn::Clamp(along, joints.first, joints.last) : on_line);
        const Floats distance_squared = hn::MulAdd(past_end, past_end, hn::Mul(across, across));
        const Floats amplitude = root.at(on_line);
        const Floats peak = hn::Mul(amplitude, amplitude);
        return section.at(on_line, distance_squared,
                          jointed ? hn::Mul(peak, joints.weight(along)) : peak);
    }

    static constexpr float origin = 0;
    static constexpr float across_scale = 1;
    Section section;
    Ramp root;
    Joints joints;
    Floats length;
};

// The cells of the band that a streak may light. Every pair of rows has the same number, which
// keeps the branches predictable.
struct Stroke {
    Streak streak;
    Axis axis;
    float head_y;  // Within the band.
    int top;
    int bottom;
    int cells;
    float run_at_0;  // Where a pair of rows starts: this, plus a step for each row, within limits.
    float run_step;
    float first_run;
    float last_run;

    [[nodiscard]] bool is_empty() const { return cells <= 0 || top >= bottom; }
};

// `extent` is how far from its line the streak is drawn.
HWY_INLINE void lay_out(const Streak& streak, float extent, const Band& band, Stroke& stroke) {
    const float head_x = streak.head.x;
    const float head_y = streak.head.y - static_cast<float>(band.top());
    const float dx = streak.tail.x - head_x;
    const float dy = streak.tail.y - streak.head.y;
    const float length = std::sqrt(dx * dx + dy * dy);
    const float per_length = 1 / length;
    const float side_ramp = std::max(std::abs(dx), std::abs(dy)) * per_length;
    const float spare = extent <= thin_reach ? (1 - side_ramp) / 2 : 0;
    const float reach = extent - spare;
    const float margin = extent * (std::abs(dx) + std::abs(dy)) * per_length;
    const int left = std::max(first_pixel_after(head_x + std::min(dx, 0.0F) - margin), 0);
    const int right =
        std::min(first_pixel_after(head_x + std::max(dx, 0.0F) + margin), band.width());

    const float per_dy = 1 / std::copysign(std::max(std::abs(dy), 1e-9F), dy);
    const float half_run = (reach * length + 0.5F * std::abs(dx)) * std::abs(per_dy);
    const auto columns = static_cast<float>(right - left);
    // A level line's slope is useless, but then its run is as wide as it is, and cannot move.
    const float slope = dx * per_dy;
    const int cells = static_cast<int>(std::ceil(std::min(2 * half_run, columns) / cell_width));
    stroke = {
        .streak = streak,
        .axis = {length, per_length, dx * per_length, dy * per_length, side_ramp},
        .head_y = head_y,
        .top = std::max(first_pixel_after(head_y + std::min(dy, 0.0F) - margin), 0),
        .bottom = std::min(first_pixel_after(head_y + std::max(dy, 0.0F) + margin), band.rows()),
        .cells = cells,
        .run_at_0 = head_x + (1 - head_y) * slope - half_run + 0.5F,
        .run_step = slope,
        .first_run = static_cast<float>(left),
        .last_run = static_cast<float>(std::max(left, right - cells * cell_width))};
}

template <class Pen>
HWY_INLINE void draw_stroke(const Pen pen, const Brush& brush, const Stroke& stroke, Band& band) {
    const int top = stroke.top;
    const int bottom = stroke.bottom;
    const int cells = stroke.cells;
    const Floats unit_x = splat(stroke.axis.unit_x);
    const Floats unit_y = splat(stroke.axis.unit_y);
    const Floats head_x = splat(stroke.streak.head.x);

    const Floats across_x = splat(stroke.axis.unit_y * pen.across_scale);
    const Floats across_y = splat(stroke.axis.unit_x * pen.across_scale);
    const Words tint = every_pixel(brush.tints[stroke.streak.tint]);
    Mark* marks = band.begin_marks(static_cast<size_t>(cells * (bottom - top + 1) / cell_height));
    const Floats ys = hn::Add(stamp_ys(), splat(static_cast<float>(top) - stroke.head_y));
    Floats row_along = hn::MulSub(ys, unit_y, hn::MulAdd(head_x, unit_x, splat(pen.origin)));
    Floats row_across = hn::MulAdd(ys, across_y, hn::Mul(head_x, across_x));
    float ideal_run = stroke.run_at_0 + static_cast<float>(top) * stroke.run_step;
    for (int y = top; y < bottom; y += cell_height) {
        const float run = std::min(std::max(ideal_run, stroke.first_run), stroke.last_run);
        stamp_run(band, static_cast<int>(run), y, cells, tint, marks, [&](Floats xs) HWY_ATTR {
            return pen.shade(hn::MulAdd(xs, unit_x, row_along),
                             hn::NegMulAdd(xs, across_x, row_across));
        });
        row_along = hn::MulAdd(unit_y, splat(cell_height), row_along);
        row_across = hn::MulAdd(across_y, splat(cell_height), row_across);
        ideal_run += cell_height * stroke.run_step;
    }
    band.end_marks(marks);
}

template <bool jointed>
HWY_INLINE void draw_with_pen(const Brush& brush, const Stroke& stroke, Band& band) {
    const Streak& streak = stroke.streak;
    const Axis& axis = stroke.axis;
    if (brush.shape == Shape::glow) {
        draw_stroke(RoundPen<GlowSection, jointed>(streak, axis, {streak, axis, brush}), brush,
                    stroke, band);
    } else if (reach_of(streak) <= thin_reach) {
        draw_stroke(ThinPen(streak, axis), brush, stroke, band);
    } else {
        draw_stroke(RoundPen<DiscSection, jointed>(streak, axis, {streak, axis}), brush, stroke,
                    band);
    }
}

HWY_NOINLINE void draw_part(const Brush& brush, const Streak& streak, bool is_far, Band& band) {
    const float near_extent =
        std::max({SoftBand::near_reach, streak.head_is_joint ? joint_overlap(streak.head) : 0,
                  streak.tail_is_joint ? joint_overlap(streak.tail) : 0});
    Stroke stroke;
    lay_out(streak, is_far ? reach_of(streak) : near_extent, band, stroke);
    if (stroke.is_empty()) return;
    const PartSection section{{streak, stroke.axis, brush}, Part(is_far)};
    draw_stroke(RoundPen<PartSection, true>(streak, stroke.axis, section), brush, stroke, band);
}

// Its ends and joints must be soft too.
HWY_INLINE bool is_wide_glow(const Brush& brush, const Streak& streak) {
    return brush.shape == Shape::glow && reach_of(streak) >= SoftBand::least_reach &&
           std::min(streak.head.reach, streak.tail.reach) >= SoftBand::near_reach / 2;
}

HWY_INLINE void draw_wide_glow(const Brush& brush, Streak streak, Band& band, SoftBand& soft) {
    draw_part(brush, streak, false, band);
    streak.head = SoftBand::shrunk(streak.head);
    streak.tail = SoftBand::shrunk(streak.tail);
    draw_part(brush, streak, true, soft.samples_for(band));
}

}  // namespace

void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, Band& band, SoftBand& soft) {
    // Laying out a batch first hides its slow roots and divisions from the branches below.
    constexpr size_t batch = 32;
    Stroke strokes[batch];
    for (size_t first = 0; first < indices.size(); first += batch) {
        const size_t count = std::min(batch, indices.size() - first);
        for (size_t i = 0; i < count; ++i) {
            const Streak& streak = streaks[indices[first + i]];
            lay_out(streak, reach_of(streak), band, strokes[i]);
        }
        for (const Stroke& stroke : std::span(strokes, count)) {
            if (is_wide_glow(brush, stroke.streak)) {
                draw_wide_glow(brush, stroke.streak, band, soft);
                continue;
            }
            if (stroke.is_empty()) continue;
            if (stroke.streak.head_is_joint || stroke.streak.tail_is_joint) {
                draw_with_pen<true>(brush, stroke, band);
            } else {
                draw_with_pen<false>(brush, stroke, band);
            }
        }
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(draw_streaks);
void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, Band& band, SoftBand& soft) {
    HWY_DYNAMIC_DISPATCH(draw_streaks)(brush, streaks, indices, band, soft);
}
}  // namespace starwheel
#endif
