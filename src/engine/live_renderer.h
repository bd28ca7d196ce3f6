#pragma once

#include <optional>

#include "engine/renderer.h"

namespace starwheel {

// Draws a scene that is changed while it plays, so that each change continues from the present
// picture: no star jumps, and no spiral's phase.
//
// Its renderer is made from the scene as it was laid out, and is then given the present curves and
// a `MotionHistory` for each layer. So a frame is still a pure function of these and the time.
class LiveRenderer {
public:
    explicit LiveRenderer(RenderOptions options) : options_(std::move(options)) {}

    // With every change so far, at its own size.
    [[nodiscard]] const Scene& scene() const { return scene_; }

    // Draws this scene just as `render` does. All scenes here are prepared.
    void start(Scene scene);
    // From `time_s` on, the picture follows the changed scene. If only rates and animatable values
    // differ, that is quick enough for every frame. A layer with another fixed value starts afresh,
    // and so does a classic, another loop or a scene of another origin.
    // Returns whether every fixed value is as it was.
    bool change(Scene changed, double time_s);
    // A small step goes on as it was. Any other seek shows the scene just as `render` does.
    void seek(double from_s, double to_s);
    // For when a picture or a font is new, though its name is the same.
    void drop_caches() { renderer_.reset(); }

    // It lasts until the next call of anything here.
    Renderer& at_size(Size size);
    // Another one for the same picture. It must not outlast the next change.
    [[nodiscard]] Renderer make_renderer(Size size, const RenderOptions& options) const;

private:
    [[nodiscard]] std::optional<size_t> earlier_self(Scene& changed, size_t layer);
    void record_rates(size_t before, Layer& changed, double time_s);

    RenderOptions options_;
    Scene scene_;
    Scene layout_;  // The same, with each layer's curves and rates as they were when it started.
    LayerMotions motions_;
    bool is_changed_ = false;
    std::optional<Renderer> renderer_;
};

}  // namespace starwheel
