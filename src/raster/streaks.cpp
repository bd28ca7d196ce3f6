#include <algorithm>
#include <cmath>

#include "raster/draw.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/streaks.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/streak_shaders-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// The cells of the band that a streak may light. Every pair of rows has the same number, which
// keeps the branches predictable.
struct Stroke {
    const Streak& streak;
    Axis axis;
    float head_y;  // Within the band.
    int top;
    int bottom;
    int groups;
    float run_at_0;  // Where a pair of rows starts: this, plus a step for each row, within limits.
    float run_step;
    float first_run;
    float last_run;

    [[nodiscard]] bool is_empty() const { return groups <= 0 || top >= bottom; }
};

// Lays out a batch of strokes, a vector at a time.
class Layout {
public:
    // Lanes past the last stroke are computed too, and need values.
    explicit HWY_INLINE Layout(size_t count) : count_(count) {
        for (Column<float>* column : {&head_x_, &head_y_, &dx_, &dy_, &extent_, &before_, &after_})
            column->set((count - 1) / lanes * lanes, splat(1));
    }

    // `extent` is how far from its line the streak is drawn.
    HWY_INLINE void set(size_t i, const Streak& streak, float extent) {
        head_x_.values[i] = streak.head.x;
        head_y_.values[i] = streak.head.y;
        dx_.values[i] = streak.tail.x - streak.head.x;
        dy_.values[i] = streak.tail.y - streak.head.y;
        extent_.values[i] = extent;
        before_.values[i] = streak.head_is_joint ? joint_overlap(streak.head) : extent;
        after_.values[i] = streak.tail_is_joint ? joint_overlap(streak.tail) : extent;
    }

    HWY_NOINLINE void fit(int band_top, Size band) {
        const Floats zero = hn::Zero(f32);
        const Floats half = splat(0.5F);
        const auto pixel_after = [&](Floats edge)
                                     HWY_ATTR { return hn::Floor(hn::Add(edge, half)); };
        for (size_t i = 0; i < count_; i += lanes) {
            const Floats x = head_x_.get(i);
            const Floats y = hn::Sub(head_y_.get(i), splat(static_cast<float>(band_top)));
            const Floats dx = dx_.get(i);
            const Floats dy = dy_.get(i);
            const Floats extent = extent_.get(i);
            const Floats length = hn::Sqrt(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)));
            const Floats per_length = hn::Div(splat(1), length);
            const Floats side_ramp = hn::Mul(hn::Max(hn::Abs(dx), hn::Abs(dy)), per_length);
            const Floats spare = hn::IfThenElseZero(hn::Le(extent, splat(thin_reach)),
                                                    hn::Mul(hn::Sub(splat(1), side_ramp), half));
            // Where the streak's rectangle lies on one axis.
            struct Bounds {
                Floats least;
                Floats most;
            };
            const auto bounds = [&](Floats head, Floats change, Floats other_change) HWY_ATTR {
                const Floats unit = hn::Mul(change, per_length);
                const Floats from = hn::Sub(head, hn::Mul(unit, before_.get(i)));
                const Floats to = hn::Add(hn::Add(head, change), hn::Mul(unit, after_.get(i)));
                const Floats margin = hn::Mul(hn::Mul(extent, hn::Abs(other_change)), per_length);
                return Bounds{hn::Sub(hn::Min(from, to), margin),
                              hn::Add(hn::Max(from, to), margin)};
            };
            const auto first = [&](const Bounds& axis)
                                   HWY_ATTR { return hn::Max(pixel_after(axis.least), zero); };
            const auto end = [&](const Bounds& axis, int most) HWY_ATTR {
                return hn::Min(pixel_after(axis.most), splat(static_cast<float>(most)));
            };
            const Bounds across = bounds(x, dx, dy);
            const Bounds down = bounds(y, dy, dx);
            const Floats left = first(across);
            const Floats right = end(across, band.width);

            const Floats per_dy =
                hn::Div(splat(1), hn::CopySign(hn::Max(hn::Abs(dy), splat(1e-9F)), dy));
            const Floats half_run = hn::Mul(
                hn::Add(hn::Mul(hn::Sub(extent, spare), length), hn::Mul(half, hn::Abs(dx))),
                hn::Abs(per_dy));
            // A level line's slope is useless, but then its run is as wide as it is, and cannot
            // move.
            const Floats slope = hn::Mul(dx, per_dy);
            const Floats groups =
                hn::Ceil(hn::Mul(hn::Min(hn::Add(half_run, half_run), hn::Sub(right, left)),
                                 splat(1.0F / group_width)));
            const Floats middle_at_0 = hn::Add(x, hn::Mul(hn::Sub(splat(1), y), slope));
            head_y_.set(i, y);
            length_.set(i, length);
            per_length_.set(i, per_length);
            side_ramp_.set(i, side_ramp);
            top_.set(i, hn::ConvertTo(i32, first(down)));
            bottom_.set(i, hn::ConvertTo(i32, end(down, band.height)));
            groups_.set(i, hn::ConvertTo(i32, groups));
            run_at_0_.set(i, hn::Add(hn::Sub(middle_at_0, half_run), half));
            run_step_.set(i, slope);
            first_run_.set(i, left);
            last_run_.set(i, hn::Max(left, hn::Sub(right, hn::Mul(groups, splat(group_width)))));
        }
    }

    [[nodiscard]] HWY_INLINE Stroke stroke(size_t i, const Streak& streak) const {
        const float per_length = per_length_.values[i];
        return {streak,
                {length_.values[i], per_length, dx_.values[i] * per_length,
                 dy_.values[i] * per_length, side_ramp_.values[i]},
                head_y_.values[i],
                top_.values[i],
                bottom_.values[i],
                groups_.values[i],
                run_at_0_.values[i],
                run_step_.values[i],
                first_run_.values[i],
                last_run_.values[i]};
    }

private:
    Column<float> head_x_, head_y_, dx_, dy_, extent_;
    Column<float> before_, after_;  // How far past its head and its tail it is drawn.
    Column<float> length_, per_length_, side_ramp_, run_at_0_, run_step_, first_run_, last_run_;
    Column<int32_t> top_, bottom_, groups_;
    size_t count_;
};

template <class Shader, class AnyBand>
HWY_INLINE void draw_stroke(const Shader shader, const Brush& brush, const Stroke& stroke,
                            AnyBand& band) {
    const int top = stroke.top;
    const int bottom = stroke.bottom;
    const int groups = stroke.groups;
    const Floats unit_x = splat(stroke.axis.unit_x);
    const Floats unit_y = splat(stroke.axis.unit_y);
    const Floats head_x = splat(stroke.streak.head.x);
    const Floats across_x = splat(stroke.axis.unit_y * shader.across_scale);
    const Floats across_y = splat(stroke.axis.unit_x * shader.across_scale);
    const auto tint = tint_for(band, brush.tints[stroke.streak.tint]);
    Mark* marks = begin_marks(band, groups, bottom - top);
    const Floats ys = hn::Add(stamp_ys(), splat(static_cast<float>(top) - stroke.head_y));
    Floats row_along = hn::MulSub(ys, unit_y, hn::MulAdd(head_x, unit_x, splat(shader.origin)));
    Floats row_across = hn::MulAdd(ys, across_y, hn::Mul(head_x, across_x));
    float ideal_run = stroke.run_at_0 + static_cast<float>(top) * stroke.run_step;
    for (RowPairOf<AnyBand> rows(band, top); rows.y < bottom; rows.move_down()) {
        const float run = std::min(std::max(ideal_run, stroke.first_run), stroke.last_run);
        stamp_run(rows, static_cast<int>(run), groups, tint, marks, [&](Floats xs) HWY_ATTR {
            return shader.shade(hn::MulAdd(xs, unit_x, row_along),
                                hn::NegMulAdd(xs, across_x, row_across));
        });
        row_along = hn::MulAdd(unit_y, splat(cell_height), row_along);
        row_across = hn::MulAdd(across_y, splat(cell_height), row_across);
        ideal_run += cell_height * stroke.run_step;
    }
    band.end_marks(marks);
}

template <bool jointed, class AnyBand>
HWY_INLINE void draw_with_shader(const Brush& brush, const Stroke& stroke, AnyBand& band) {
    const Streak& streak = stroke.streak;
    const Axis& axis = stroke.axis;
    if (brush.shape == Shape::glow) {
        draw_stroke(RoundStreakShader<GlowSection, jointed>(streak, axis, {streak, axis, brush}),
                    brush, stroke, band);
    } else if (reach_of(streak) <= thin_reach) {
        draw_stroke(ThinStreakShader(streak, axis), brush, stroke, band);
    } else {
        draw_stroke(RoundStreakShader<DiscSection, jointed>(streak, axis, {streak, axis}), brush,
                    stroke, band);
    }
}

template <class AnyBand>
HWY_NOINLINE void draw_part(const Brush& brush, const Streak& streak, Part::Kind kind,
                            AnyBand& band) {
    Layout layout(1);
    layout.set(0, streak, kind == Part::near_core ? WideGlow::near_reach : reach_of(streak));
    layout.fit(band.top(), {band.width(), band.rows()});
    const Stroke stroke = layout.stroke(0, streak);
    if (stroke.is_empty()) return;
    const PartSection section{{streak, stroke.axis, brush}, Part(kind)};
    draw_stroke(RoundStreakShader<PartSection, true>(streak, stroke.axis, section), brush, stroke,
                band);
}

HWY_INLINE bool is_smooth_glow(const Streak& streak) {
    return WideGlow::is_smooth(std::min(streak.head.radius, streak.tail.radius),
                               std::max(streak.head.level, streak.tail.level));
}

// Its ends and joints must be soft too.
HWY_INLINE bool is_wide_glow(const Brush& brush, const Streak& streak) {
    return brush.shape == Shape::glow &&
           std::min(streak.head.reach, streak.tail.reach) >= WideGlow::near_reach / 2 &&
           (reach_of(streak) >= WideGlow::least_reach || is_smooth_glow(streak));
}

template <class AnyBand>
HWY_INLINE void draw_wide_glow(const Brush& brush, Streak streak, AnyBand& band,
                               LowResBand<AnyBand>& low_res) {
    const bool is_smooth = is_smooth_glow(streak);
    if (!is_smooth) draw_part(brush, streak, Part::near_core, band);
    streak.head = WideGlow::shrunk(streak.head);
    streak.tail = WideGlow::shrunk(streak.tail);
    draw_part(brush, streak, is_smooth ? Part::all_sampled : Part::far_out,
              low_res.samples_for(band));
}

template <class AnyBand>
HWY_INLINE void draw_each_streak(const Brush& brush, std::span<const Streak> streaks,
                                 std::span<const uint32_t> indices, AnyBand& band,
                                 LowResBand<AnyBand>& low_res) {
    for (size_t first = 0; first < indices.size(); first += batch_size) {
        const auto batch = indices.subspan(first, std::min(batch_size, indices.size() - first));
        Layout layout(batch.size());
        for (size_t i = 0; i < batch.size(); ++i)
            layout.set(i, streaks[batch[i]], reach_of(streaks[batch[i]]));
        layout.fit(band.top(), {band.width(), band.rows()});
        for (size_t i = 0; i < batch.size(); ++i) {
            hwy::Prefetch(
                &streaks[indices[std::min(first + batch_size + i, indices.size() - 1)]].tail);
            const Stroke stroke = layout.stroke(i, streaks[batch[i]]);
            if (is_wide_glow(brush, stroke.streak)) {
                draw_wide_glow(brush, stroke.streak, band, low_res);
                continue;
            }
            if (stroke.is_empty()) continue;
            if (stroke.streak.head_is_joint || stroke.streak.tail_is_joint) {
                draw_with_shader<true>(brush, stroke, band);
            } else {
                draw_with_shader<false>(brush, stroke, band);
            }
        }
    }
}

}  // namespace

void draw_streaks_16(const Brush& brush, std::span<const Streak> streaks,
                     std::span<const uint32_t> indices, Band& band, LowResBand<Band>& low_res) {
    draw_each_streak(brush, streaks, indices, band, low_res);
}

void draw_streaks_hdr(const Brush& brush, std::span<const Streak> streaks,
                      std::span<const uint32_t> indices, HdrBand& band,
                      LowResBand<HdrBand>& low_res) {
    draw_each_streak(brush, streaks, indices, band, low_res);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(draw_streaks_16);
HWY_EXPORT(draw_streaks_hdr);

void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, Band& band, LowResBand<Band>& low_res) {
    HWY_DYNAMIC_DISPATCH(draw_streaks_16)(brush, streaks, indices, band, low_res);
}

void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, HdrBand& band, LowResBand<HdrBand>& low_res) {
    HWY_DYNAMIC_DISPATCH(draw_streaks_hdr)(brush, streaks, indices, band, low_res);
}
}  // namespace starwheel
#endif
