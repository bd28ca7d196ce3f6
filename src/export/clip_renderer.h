#pragma once

#include "engine/renderer.h"
#include "export/writer.h"

namespace starwheel {

// Draws a clip's frames as a writer needs them.
class ClipRenderer {
public:
    ClipRenderer(const Clip& clip, const WriterNeeds& needs, const Workers& workers);

    // With straight alpha. It lasts until the next.
    ExportFrame draw(int64_t index);
    // The last frame, multiplied by its alpha.
    ExportFrame premultiply(const ExportFrame& drawn);

private:
    const Clip& clip_;
    bool is_deep_;
    bool is_linear_;
    Renderer renderer_;
    Frame frame_;
    Image16 deep_frame_;
    HdrImage linear_frame_;
    HdrImage linear_;
    Image image_;
    Image premultiplied_;
    Image16 deep_;
    Bytes indices_;
};

}  // namespace starwheel
