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
    explicit HWY_INLINE Axis(const Streak& streak)
        : dx(streak.tail.x - streak.head.x),
          dy(streak.tail.y - streak.head.y),
          length(std::sqrt(dx * dx + dy * dy)),
          per_length(1 / length),
          unit_x(dx * per_length),
          unit_y(dy * per_length) {}

    float dx;
    float dy;
    float length;
    float per_length;
    float unit_x;
    float unit_y;
};

// A quantity that changes evenly along the streak.
struct Ramp {
    HWY_INLINE Ramp(float at_head, float per_pixel) : start(splat(at_head)), change(splat(per_pixel)) {}
    HWY_INLINE Ramp(float at_head, float at_tail, const Axis& axis)
        : Ramp(at_head, (at_tail - at_head) * axis.per_length) {}

    [[nodiscard]] HWY_INLINE Floats at(Floats along) const { return hn::MulAdd(along, change, start); }

    Floats start;
    Floats change;
};

HWY_INLINE Ramp root_of_level(const Streak& streak, const Axis& axis) {
    return {std::sqrt(streak.head.level), std::sqrt(streak.tail.level), axis};
}

// Each pen gives the level at a place along and across the line, in pixels.

// One-pixel ramps on four sides, which give every column of the streak the same light.
struct ThinPen {
    HWY_INLINE ThinPen(const Streak& streak, const Axis& axis, const Brush& /*brush*/)
        : reach(streak.head.reach, streak.tail.reach, axis),
          root(root_of_level(streak, axis)),
          before_head(splat(0.5F + cap(streak.head, streak.head_is_joint))),
          after_tail(splat(0.5F + cap(streak.tail, streak.tail_is_joint) + axis.length)) {}

    static HWY_INLINE float cap(const Spot& spot, bool is_joint) {
        return is_joint ? 0 : std::numbers::pi_v<float> / 4 * spot.radius;
    }

    [[nodiscard]] HWY_INLINE Floats level(Floats along, Floats across) const {
        const Floats sides = clamp_unit(hn::Sub(reach.at(along), hn::Abs(across)));
        const Floats ends = clamp_unit(hn::Min(hn::Add(before_head, along), hn::Sub(after_tail, along)));
        const Floats amplitude = root.at(along);
        return hn::Mul(hn::Mul(sides, ends), hn::Min(hn::Mul(amplitude, amplitude), splat(max_level)));
    }

    Ramp reach;
    Ramp root;
    Floats before_head;
    Floats after_tail;
};

struct DiscSection {
    HWY_INLINE DiscSection(const Streak& streak, const Axis& axis, const Brush& /*brush*/)
        : reach(streak.head.reach, streak.tail.reach, axis) {}

    [[nodiscard]] HWY_INLINE Floats at(Floats along, Floats distance_squared) const {
        return clamp_unit(hn::Sub(reach.at(along), hn::Sqrt(distance_squared)));
    }

    Ramp reach;
};

struct GlowSection {
    HWY_INLINE GlowSection(const Streak& streak, const Axis& axis, const Brush& brush)
        : per_reach(1 / streak.head.reach, 1 / streak.tail.reach, axis),
          per_core(1 / (glow_core * streak.head.radius), 1 / (glow_core * streak.tail.radius), axis),
          core(splat(1 - brush.halo)),
          halo(splat(brush.halo)) {}

    [[nodiscard]] HWY_INLINE Floats at(Floats along, Floats distance_squared) const {
        const Floats reaches = per_reach.at(along);
        const Floats cores = per_core.at(along);
        return glow_profile(hn::NegMulAdd(distance_squared, hn::Mul(reaches, reaches), splat(1)),
                            hn::MulAdd(distance_squared, hn::Mul(cores, cores), splat(1)), core, halo);
    }

    Ramp per_reach;
    Ramp per_core;
    Floats core;
    Floats halo;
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
    HWY_INLINE RoundPen(const Streak& streak, const Axis& axis, const Brush& brush)
        : section(streak, axis, brush),
          root(root_of_level(streak, axis)),
          joints(streak, axis),
          length(splat(axis.length)) {}

    [[nodiscard]] HWY_INLINE Floats level(Floats along, Floats across) const {
        const Floats on_line = hn::Clamp(along, hn::Zero(f32), length);
        const Floats past_end = hn::Sub(along, jointed ? hn::Clamp(along, joints.first, joints.last) : on_line);
        const Floats distance_squared = hn::MulAdd(past_end, past_end, hn::Mul(across, across));
        const Floats amplitude = root.at(on_line);
        const Floats peak = hn::Mul(amplitude, amplitude);
        return hn::Mul(section.at(on_line, distance_squared), jointed ? hn::Mul(peak, joints.weight(along)) : peak);
    }

    Section section;
    Ramp root;
    Joints joints;
    Floats length;
};

template <class Pen>
HWY_INLINE void draw_streak(const Brush& brush, const Streak& streak, Band& band) {
    const Axis axis(streak);
    const float reach = reach_of(streak);
    const float margin = reach * (std::abs(axis.unit_x) + std::abs(axis.unit_y));
    const float head_x = streak.head.x;
    const float head_y = streak.head.y - static_cast<float>(band.top());
    const int top = std::max(first_pixel_after(head_y + std::min(axis.dy, 0.0F) - margin), 0);
    const int bottom = std::min(first_pixel_after(head_y + std::max(axis.dy, 0.0F) + margin), band.rows());
    const int left = std::max(first_pixel_after(head_x + std::min(axis.dx, 0.0F) - margin), 0);
    const int right = std::min(first_pixel_after(head_x + std::max(axis.dx, 0.0F) + margin), band.width());
    if (left >= right || top >= bottom) return;

    // Every pair of rows gets the same number of cells, which keeps the branches predictable.
    const float per_dy = 1 / std::copysign(std::max(std::abs(axis.dy), 1e-9F), axis.dy);
    const float slope = axis.dx * per_dy;
    const float half_run = (reach * axis.length + 0.5F * std::abs(axis.dx)) * std::abs(per_dy);
    const auto columns = static_cast<float>(right - left);
    const bool follows_line = 2 * half_run < columns;
    const int cells = static_cast<int>(std::ceil(std::min(2 * half_run, columns) / cell_width));
    const float run_step = follows_line ? slope : 0;
    const float run_at_0 = follows_line ? head_x + (1 - head_y) * slope - half_run + 0.5F : 0;
    const auto first_run = static_cast<float>(left);
    const float last_run = std::max(first_run, static_cast<float>(right - cells * cell_width));

    const Floats unit_x = splat(axis.unit_x);
    const Floats unit_y = splat(axis.unit_y);
    const Floats origin_x = splat(head_x);
    const Pen pen(streak, axis, brush);
    const Words tint = every_pixel(brush.tints[streak.tint]);
    Mark* marks = band.begin_marks(static_cast<size_t>(cells * (bottom - top + 1) / cell_height));
    for (int y = top; y < bottom; y += cell_height) {
        const auto row = static_cast<float>(y);
        const Floats ys = hn::Add(stamp_ys(), splat(row - head_y));
        const Floats row_along = hn::MulSub(ys, unit_y, hn::Mul(origin_x, unit_x));
        const Floats row_across = hn::MulAdd(ys, unit_x, hn::Mul(origin_x, unit_y));
        const float run = std::min(std::max(run_at_0 + row * run_step, first_run), last_run);
        stamp_run(band, static_cast<int>(run), y, cells, tint, marks, [&](Floats xs) HWY_ATTR {
            return pen.level(hn::MulAdd(xs, unit_x, row_along), hn::NegMulAdd(xs, unit_y, row_across));
        });
    }
    band.end_marks(marks);
}

template <class Section>
HWY_INLINE void draw_round(const Brush& brush, const Streak& streak, Band& band) {
    if (streak.head_is_joint || streak.tail_is_joint) {
        draw_streak<RoundPen<Section, true>>(brush, streak, band);
    } else {
        draw_streak<RoundPen<Section, false>>(brush, streak, band);
    }
}

}  // namespace

void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, Band& band) {
    for (const uint32_t index : indices) {
        const Streak& streak = streaks[index];
        if (brush.shape == Shape::glow) {
            draw_round<GlowSection>(brush, streak, band);
        } else if (reach_of(streak) <= thin_reach) {
            draw_streak<ThinPen>(brush, streak, band);
        } else {
            draw_round<DiscSection>(brush, streak, band);
        }
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(draw_streaks);
void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, Band& band) {
    HWY_DYNAMIC_DISPATCH(draw_streaks)(brush, streaks, indices, band);
}
}  // namespace starwheel
#endif
