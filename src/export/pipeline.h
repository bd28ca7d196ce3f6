#pragma once

#include "export/clip_renderer.h"
#include "export/writer.h"

namespace starwheel {

// Draws the clip's first `count` frames, runs the flash check on them, and writes them if there is
// a writer.
Failure run_pipeline(const Clip& clip, int64_t count, Writer* writer, const Cancel& cancel,
                     const Progress& progress, FrameRange* longest_solid = nullptr);

}  // namespace starwheel
