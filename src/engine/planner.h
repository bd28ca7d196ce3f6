#pragma once

#include <memory>
#include <vector>

#include "engine/frame_source.h"

namespace starwheel {

// Turns a scene of layers and a time into brushes, and jobs that emit primitives. It draws no
// pixels. The scene must outlive it.
class Planner {
public:
    Planner(const Scene& scene, const RenderOptions& options);

    // Good until the next call.
    const FramePlan& plan(double time_s, const LiveInput& input = {});
    // The size that the primitives are placed on: the output's, or the scene's canvas.
    [[nodiscard]] Size size() const { return context_.size; }
    [[nodiscard]] bool is_dithered() const { return context_.dither; }

private:
    struct AnimatedLayer {
        Curve<double> opacity;
        Blend blend;
        std::unique_ptr<Animation> animation;
    };

    [[nodiscard]] RenderContext context_of(size_t layer) const;

    const Scene& scene_;
    Timing timing_;
    RenderContext context_;
    bool has_flat_background_ = false;
    std::unique_ptr<Effect> gradient_;  // A background of several colours.
    Colors background_;
    std::vector<AnimatedLayer> layers_;
    FramePlan plan_;
};

}  // namespace starwheel
