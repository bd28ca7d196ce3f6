#include <algorithm>
#include <cmath>

#include "raster/draw.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/streaks.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// A quantity that changes evenly from the head to the tail.
struct Ramp {
    HWY_INLINE Ramp(float at_head, float at_tail)
        : start(splat(at_head)), change(splat(at_tail - at_head)) {}

    [[nodiscard]] HWY_INLINE Floats at(Floats share) const {
        return hn::MulAdd(share, change, start);
    }

    Floats start;
    Floats change;
};

// A one-pixel ramp across the streak, which gives every column of it the same light.
struct DiscSection {
    HWY_INLINE DiscSection(const Streak& streak, const Brush& /*brush*/)
        : reach(streak.head.reach, streak.tail.reach) {}

    HWY_INLINE Floats operator()(Floats distance_squared, Floats share) const {
        return clamp_unit(hn::Sub(reach.at(share), hn::Sqrt(distance_squared)));
    }

    Ramp reach;
};

struct GlowSection {
    HWY_INLINE GlowSection(const Streak& streak, const Brush& brush)
        : reach(streak.head.reach, streak.tail.reach),
          cores_per_reach(cores_in(streak.head), cores_in(streak.tail)),
          halo(splat(brush.halo)) {}

    static HWY_INLINE float cores_in(const Spot& spot) {
        const float cores = spot.reach / (glow_core * spot.radius);
        return cores * cores;
    }

    HWY_INLINE Floats operator()(Floats distance_squared, Floats share) const {
        const Floats here = reach.at(share);
        const Floats in_reaches = hn::Div(distance_squared, hn::Mul(here, here));
        return glow_profile(in_reaches, hn::Mul(in_reaches, cores_per_reach.at(share)), halo);
    }

    Ramp reach;
    Ramp cores_per_reach;
    Floats halo;
};

// The weights of the streaks that meet at a joint sum to 1, so that no bead shows there.
struct Joints {
    HWY_INLINE Joints(const Streak& streak, float length)
        : Joints(streak.head_is_joint ? 0.5F / (joint_overlap * streak.head.reach) : 0,
                 streak.tail_is_joint ? 0.5F / (joint_overlap * streak.tail.reach) : 0, length) {}

    HWY_INLINE Joints(float head_slope, float tail_slope, float length)
        : rise(head_slope > 0 ? 0.5F : 1, head_slope > 0 ? 0.5F + head_slope * length : 1),
          fall(tail_slope > 0 ? 0.5F - tail_slope * length : 0, tail_slope > 0 ? 0.5F : 0),
          first(splat(head_slope > 0 ? -1e9F : 0)),
          last(splat(tail_slope > 0 ? 1e9F : 1)) {}

    [[nodiscard]] HWY_INLINE Floats weight(Floats along) const {
        return hn::Max(hn::Sub(clamp_unit(rise.at(along)), clamp_unit(fall.at(along))),
                       hn::Zero(f32));
    }

    Ramp rise;
    Ramp fall;
    Floats first;  // A joint has no round end: the line runs on.
    Floats last;
};

template <class Section, bool jointed>
HWY_INLINE void draw_streak(const Brush& brush, const Streak& streak, Band& band) {
    const float margin = margin_of(streak);
    const float head_x = streak.head.x;
    const float head_y = streak.head.y - static_cast<float>(band.top());
    const float dx = streak.tail.x - head_x;
    const float dy = streak.tail.y - streak.head.y;
    const int top = std::max(first_pixel_after(head_y + std::min(dy, 0.0F) - margin), 0);
    const int bottom =
        std::min(first_pixel_after(head_y + std::max(dy, 0.0F) + margin), band.rows());
    const int left = std::max(first_pixel_after(head_x + std::min(dx, 0.0F) - margin), 0);
    const int right =
        std::min(first_pixel_after(head_x + std::max(dx, 0.0F) + margin), band.width());
    if (left >= right || top >= bottom) return;

    // Every pair of rows gets the same number of cells, which keeps the branches predictable.
    const float length = std::sqrt(dx * dx + dy * dy);
    const float per_dy = 1 / std::copysign(std::max(std::abs(dy), 1e-3F), dy);
    const float slope = dx * per_dy;
    const float half_run = (margin * length + 0.5F * std::abs(dx)) * std::abs(per_dy);
    const auto columns = static_cast<float>(right - left);
    const bool follows_line = 2 * half_run < columns;
    const int cells = static_cast<int>(std::ceil(std::min(2 * half_run, columns) / cell_width));
    const float run_step = follows_line ? slope : 0;
    const float run_at_0 = follows_line ? head_x + (1 - head_y) * slope - half_run + 0.5F : 0;
    const auto first_run = static_cast<float>(left);
    const float last_run = std::max(first_run, static_cast<float>(right - cells * cell_width));

    const float per_length = 1 / length;
    const Floats along_x = splat(dx * per_length * per_length);
    const Floats along_y = splat(dy * per_length * per_length);
    const Floats across_x = splat(dy * per_length);
    const Floats across_y = splat(-dx * per_length);
    const Floats length_px = splat(length);
    const Floats origin_x = splat(head_x);
    const Ramp amplitude(std::sqrt(streak.head.level), std::sqrt(streak.tail.level));
    const Section section(streak, brush);
    const Joints joints(streak, length);
    const Words tint = every_pixel(brush.tints[streak.tint]);

    Mark* marks = band.begin_marks(static_cast<size_t>(cells * (bottom - top + 1) / cell_height));
    for (int y = top; y < bottom; y += cell_height) {
        const auto row = static_cast<float>(y);
        const Floats ys = hn::Add(stamp_ys(), splat(row - head_y));
        const Floats row_along = hn::Mul(ys, along_y);
        const Floats row_across = hn::Mul(ys, across_y);
        const float run = std::min(std::max(run_at_0 + row * run_step, first_run), last_run);
        stamp_run(band, static_cast<int>(run), y, cells, tint, marks, [&](Floats columns_px) HWY_ATTR {
            const Floats xs = hn::Sub(columns_px, origin_x);
            const Floats along = hn::MulAdd(xs, along_x, row_along);
            const Floats across = hn::MulAdd(xs, across_x, row_across);
            const Floats share = clamp_unit(along);
            const Floats nearest = jointed ? hn::Clamp(along, joints.first, joints.last) : share;
            const Floats past_end = hn::Mul(hn::Sub(along, nearest), length_px);
            const Floats distance_squared = hn::MulAdd(across, across, hn::Mul(past_end, past_end));
            const Floats root = amplitude.at(share);
            Floats level = hn::Mul(root, root);
            if constexpr (jointed) level = hn::Mul(level, joints.weight(along));
            return hn::Mul(section(distance_squared, share), level);
        });
    }
    band.end_marks(marks);
}

template <class Section>
void draw_all(const Brush& brush, std::span<const Streak> streaks,
              std::span<const uint32_t> indices, Band& band) {
    for (const uint32_t index : indices) {
        const Streak& streak = streaks[index];
        if (streak.head_is_joint || streak.tail_is_joint) {
            draw_streak<Section, true>(brush, streak, band);
        } else {
            draw_streak<Section, false>(brush, streak, band);
        }
    }
}

}  // namespace

void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, Band& band) {
    if (brush.shape == Shape::glow) {
        draw_all<GlowSection>(brush, streaks, indices, band);
    } else {
        draw_all<DiscSection>(brush, streaks, indices, band);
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
