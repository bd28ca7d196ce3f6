#pragma once

#include <memory>

#include "engine/frame_source.h"

namespace starwheel {

// Runs a classic's program, and enlarges its screen to the output. The scene must outlive it.
class ClassicSource final : public FrameSource {
public:
    ClassicSource(const Scene& scene, RenderOptions options);

    using FrameSource::draw;
    void draw(double time_s, const LiveInput& input, Frame& frame) override;
    [[nodiscard]] const IndexedFrame& indexed() const override { return indexed_; }

private:
    void resolve_colors(double time_s);

    const Scene& scene_;
    RenderOptions options_;
    Timing timing_;
    std::unique_ptr<ClassicProgram> program_;
    IndexedFrame indexed_;
    Frame native_;
};

}  // namespace starwheel
