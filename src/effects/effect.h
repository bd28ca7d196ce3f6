#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/param.h"
#include "base/primitives.h"
#include "base/size.h"

namespace starwheel {

// What a layer is drawn on.
struct Stage {
    Size size;
    double loop_s = 0;  // 0 never repeats.
    uint64_t seed = 0;

    // Scenes measure lengths in pixels of a frame whose shorter side is 1080.
    [[nodiscard]] double scale() const { return size.shorter_side() / 1080.0; }
};

class Animation;

// A share of a frame's primitives, which any thread may produce.
struct Job {
    const Animation* animation;
    size_t index;
    size_t weight;  // About the memory that they take, in small dots.
};

// All that the layers of one frame will draw.
struct Plan {
    std::vector<Brush> brushes;
    std::vector<Job> jobs;
};

// An effect on a stage. It keeps working memory, but nothing that changes a later frame.
class Animation {
public:
    virtual ~Animation() = default;
    // Adds its part of the frame at `time_s`, which lies within the loop.
    virtual void plan(double time_s, double opacity, Plan& plan) = 0;
    virtual void emit(size_t job, PrimitiveSink& sink) const = 0;
};

// How an effect behaves in a loop of a given length.
struct Behaviour {
    double period_s = 0;  // 0 when it never repeats.
    double fastest_cycle_hz = 0;
    std::vector<std::string> notes = {};  // Where it cannot do just what was asked.
};

// An effect's parameter values.
class Effect {
public:
    virtual ~Effect() = default;
    virtual Params params() = 0;
    [[nodiscard]] virtual Behaviour behaviour(double loop_s) const = 0;
    // The effect must outlive the animation.
    [[nodiscard]] virtual std::unique_ptr<Animation> animate(const Stage& stage) const = 0;
};

std::span<const std::string_view> effect_names();
// With default values; `index` is into `effect_names`.
std::unique_ptr<Effect> make_effect(size_t index);

}  // namespace starwheel
