#pragma once

#include <memory>

#include "engine/frame_source.h"

namespace starwheel {

// Draws a scene at any time, in any order. One renderer serves one caller at a time.
class Renderer {
public:
    explicit Renderer(Scene scene, RenderOptions options = {});

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const Timing& timing() const { return timing_; }

    // The palette indices last drawn, before any enlarging: a classic's, or with `few_colors` a
    // lone spiral's. Otherwise null.
    [[nodiscard]] const IndexedImage* indexed() const {
        const IndexedImage& screen = source_->indexed().screen;
        return screen.indices.empty() ? nullptr : &screen;
    }
    [[nodiscard]] const ShownPalette& palette() const { return source_->indexed().colors; }

    // Applies to the frames drawn from now on. Its script must outlast them.
    void steer(const LiveInput& input) { input_ = input; }

    // For `LiveRenderer`: takes the curves of a scene that has the same fixed values, and moves by
    // `motions`, which must outlast the frames. After false, it must not draw again.
    bool follow(const Scene& changed, const LayerMotions& motions) {
        return source_->follow(changed, motions);
    }

    // Quickest when the frame last held a picture of the same scene.
    void draw(double time_s, Frame& frame) { source_->draw(time_s, input_, frame); }
    void draw(double time_s, Image16& image);
    // The light itself, before any roll-off.
    void draw(double time_s, HdrImage& image);

private:
    // On the heap, because the source refers to it and a renderer can move.
    std::unique_ptr<const Scene> scene_;
    Timing timing_;
    std::unique_ptr<FrameSource> source_;
    LiveInput input_;
    Frame frame8_;
};

}  // namespace starwheel
