#pragma once

#include <memory>
#include <vector>

#include "base/lens_settings.h"
#include "effects/gradient.h"
#include "engine/draw_order.h"
#include "engine/frame_source.h"

namespace starwheel {

// All that a frame draws.
struct ScenePlan {
    FramePlan layers;  // Before the lens, if there is one.
    std::optional<LensSettings> lens;
    FramePlan overlays;  // After it.
};

// Turns a scene of layers and a time into brushes, and jobs that emit primitives. It draws no
// pixels.
class Planner {
public:
    Planner(const Scene& scene, const RenderOptions& options);

    // Good until the next call. With `is_hdr`, the frame is kept as linear light.
    const ScenePlan& plan(double time_s, const LiveInput& input = {}, bool is_hdr = false);
    // See `Renderer::follow`.
    enum class Followed { in_place, with_new_animations, not_at_all };
    Followed follow(const Scene& changed, const LayerMotions& motions);
    // The size that the primitives are placed on: the output's, or the scene's canvas.
    [[nodiscard]] Size size() const { return context_.size; }
    [[nodiscard]] bool is_dithered() const { return context_.dither; }

private:
    struct AnimatedLayer {
        Curve<double> opacity;
        Blend blend;
        std::unique_ptr<Animation> animation;
        std::optional<size_t> camera = {};  // With depth: the layer of the scene that owns it.
        std::optional<size_t> index = {};   // In the scene. The background has none.
        const MotionHistory* history = nullptr;
        std::vector<const Rate*> rates = {};
        // The same stars again, to draw the slice in front of each title on their camera.
        std::vector<std::unique_ptr<Animation>> nearer_slices = {};
    };

    [[nodiscard]] RenderContext context_of(size_t layer) const;
    // Returns whether its animation was made again.
    bool follow_layer(AnimatedLayer& layer, Layer& changed);
    void make_nearer_slices(AnimatedLayer& layer) const;
    void plan_part(size_t begin, size_t end, double time_s, bool is_hdr, FramePlan& part);
    void put_occluders_first(size_t begin, size_t end);

    Scene scene_;  // With its palette applied.
    Timing timing_;
    RenderContext context_;
    bool has_flat_background_ = false;
    std::unique_ptr<Gradient> gradient_;  // A background of several colours.
    Colors background_;
    std::vector<AnimatedLayer> layers_;
    std::optional<size_t> lens_layer_;  // In the scene.
    size_t layers_before_lens_ = SIZE_MAX;
    ScenePlan plan_;
};

}  // namespace starwheel
