#pragma once

#include <memory>
#include <vector>

#include "base/parallel.h"
#include "raster/frame.h"
#include "raster/rasteriser.h"
#include "scene/scene.h"
#include "scene/timing.h"

namespace starwheel {

struct RenderOptions {
    bool transparent = false;  // No background and no backdrop layers; straight alpha.
    Workers workers = {};
    // For a format of 256 colours: nothing is dithered, a spiral alone has 256 entries, and a
    // transparent picture has no haze.
    bool few_colors = false;
    // For a terminal: fewer and larger stars; and no haze where it has too few colours.
    bool coarse = false;
    bool no_haze = false;
};

// Draws a scene at any time, in any order. One renderer serves one caller at a time.
class Renderer {
public:
    explicit Renderer(Scene scene, RenderOptions options = {});

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Timing& timing() const { return timing_; }

    // A scene that cycles too fast to be safe is refused here, for every front end: `draw` then
    // shows only its background.
    [[nodiscard]] const Failure& refusal() const { return refusal_; }
    // The palette indices last drawn, before any enlarging: a classic's, or with `few_colors` a
    // lone spiral's. Otherwise null.
    [[nodiscard]] const IndexedImage* indexed() const {
        return screen_.indices.empty() ? nullptr : &screen_;
    }
    [[nodiscard]] const ShownPalette& palette() const { return palette_; }

    // Applies to the frames drawn from now on. Its script must outlast them.
    void steer(const LiveInput& input) { plan_.input = input; }

    // Quickest when the frame last held a picture of the same scene.
    void draw(double time_s, Frame& frame);
    void draw(double time_s, Image16& image);
    // The brushes and jobs that a frame is drawn from, good until the next call. A classic has
    // none.
    const FramePlan& plan(double time_s);

private:
    struct LiveLayer {
        Curve<double> opacity;
        Blend blend;
        std::unique_ptr<Animation> animation;
    };

    [[nodiscard]] bool is_shown(const Layer& layer) const {
        return !layer.hidden && !(layer.backdrop && options_.transparent);
    }
    [[nodiscard]] bool is_dithered() const { return !options_.few_colors && !options_.coarse; }
    [[nodiscard]] RenderContext context_of(size_t layer) const;
    void draw_classic(double time_s, Frame& frame);
    void draw_light(double time_s);
    void emit_primitives();
    void keep_indices();
    [[nodiscard]] Letterbox letterbox(Size area, PixelFormat format) const;
    [[nodiscard]] ResolveParams finish() const;

    Scene scene_;
    RenderOptions options_;
    Timing timing_;
    Failure refusal_;
    std::unique_ptr<Program> program_;
    IndexedImage screen_;
    ShownPalette palette_ = {};
    std::shared_ptr<Effect> backdrop_;  // A background of several colours.
    Colors background_;
    std::vector<LiveLayer> layers_;
    FramePlan plan_;
    Rasteriser rasteriser_;
    Frame canvas_;
    Frame shallow_;
};

}  // namespace starwheel
