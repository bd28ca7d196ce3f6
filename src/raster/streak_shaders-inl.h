// The light of each kind of streak, along and across its line.
#if defined(STARWHEEL_RASTER_STREAK_SHADERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_STREAK_SHADERS_INL_H
#undef STARWHEEL_RASTER_STREAK_SHADERS_INL_H
#else
#define STARWHEEL_RASTER_STREAK_SHADERS_INL_H
#endif

#include <hwy/highway.h>

#include <cmath>
#include <numbers>

#include "raster/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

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

// Each shader shades a place along and across the line, in pixels from its `origin` and, across,
// times its `across_scale`.

// A box with soft edges.
struct ThinStreakShader {
    HWY_INLINE ThinStreakShader(const Streak& streak, const Axis& axis)
        : ThinStreakShader(streak, 1 / axis.side_ramp, -overhang(streak.head, streak.head_is_joint),
                           axis.length + overhang(streak.tail, streak.tail_is_joint)) {}

    HWY_INLINE ThinStreakShader(const Streak& streak, float per_ramp, float first, float last)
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
struct RoundStreakShader {
    HWY_INLINE RoundStreakShader(const Streak& streak, const Axis& axis, const Section& across)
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

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
