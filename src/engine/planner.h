#pragma once

#include <memory>
#include <vector>

#include "base/lens_settings.h"
#include "engine/frame_source.h"

namespace starwheel {

// All that a frame draws.
struct ScenePlan {
    FramePlan layers;  // Before the lens, if there is one.
    std::optional<LensSettings> lens;
    FramePlan overlays;  // After it.
};

// Turns a scene of layers and a time into brushes, and jobs that emit primitives. It draws no
// pixels. The scene must outlive it.
class Planner {
public:
    Planner(const Scene& scene, const RenderOptions& options);

    // Good until the next call. With `is_hdr`, the frame is kept as linear light.
    const ScenePlan& plan(double time_s, const LiveInput& input = {}, bool is_hdr = false);
    // The size that the primitives are placed on: the output's, or the scene's canvas.
    [[nodiscard]] Size size() const { return context_.size; }
    [[nodiscard]] bool is_dithered() const { return context_.dither; }

private:
    struct AnimatedLayer {
        Curve<double> opacity;
        Blend blend;
        std::unique_ptr<Animation> animation;
        std::optional<size_t> camera = {};  // With depth: the layer of the scene that owns it.
    };

    [[nodiscard]] RenderContext context_of(size_t layer) const;
    void put_occluders_first(size_t begin, size_t end);

    std::unique_ptr<const Scene> recolored_;  // Null unless the scene has a palette.
    const Scene& scene_;
    Timing timing_;
    RenderContext context_;
    bool has_flat_background_ = false;
    std::unique_ptr<Effect> gradient_;  // A background of several colours.
    Colors background_;
    std::vector<AnimatedLayer> layers_;
    std::optional<size_t> lens_layer_;  // In the scene.
    size_t layers_before_lens_ = SIZE_MAX;
    ScenePlan plan_;
};

}  // namespace starwheel
