#pragma once

#include "base/parallel.h"
#include "effects/live_input.h"
#include "raster/frame.h"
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
    // For a small copy that stands for a picture this many times as high: see `RenderContext`.
    double reduction = 1;

    [[nodiscard]] bool shows(const Layer& layer) const {
        return !layer.hidden && !(layer.backdrop && transparent);
    }
    // An `area` in the middle of the output, with black or clear bars round it.
    [[nodiscard]] Letterbox letterbox(Size output, Size area, PixelFormat format) const;
};

// A frame as palette indices, before any enlarging.
struct IndexedFrame {
    IndexedImage screen;  // Empty if the frame is not made of indices.
    ShownPalette colors = {};
};

// For each of a scene's layers, its history if its rates have been changed during playing.
using LayerMotions = std::vector<std::optional<MotionHistory>>;

// A time as those histories count it: as `Timing::reduce` does, but without wrapping.
inline double unwrapped_time(const Timing& timing, double time_s) {
    return timing.loop_frames > 0 ? time_s * (timing.own_loop_s / timing.loop_s())
                                  : timing.clamp_time(time_s);
}

// Draws one scene's frames: `LayerSource` from layers of light, `ClassicSource` from a classic.
class FrameSource {
public:
    virtual ~FrameSource() = default;
    virtual void draw(double time_s, const LiveInput& input, Frame& frame) = 0;
    // These return false, and draw nothing, if the picture has no gradients for more bits to
    // smooth.
    virtual bool draw(double /*time_s*/, const LiveInput& /*input*/, Image16& /*image*/) {
        return false;
    }
    virtual bool draw(double /*time_s*/, const LiveInput& /*input*/, HdrImage& /*image*/) {
        return false;
    }
    // See `Renderer::follow`.
    virtual bool follow(const Scene& /*changed*/, const LayerMotions& /*motions*/) { return false; }
    // Of the frame last drawn.
    [[nodiscard]] virtual const IndexedFrame& indexed() const = 0;
};

}  // namespace starwheel
