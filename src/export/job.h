#pragma once

#include <functional>
#include <optional>
#include <string>

#include "export/format.h"
#include "scene/scene.h"

namespace starwheel {

struct ExportJob {
    std::string path;
    const Format* format = nullptr;  // Null only screens the frames.
    int64_t first_frame = 0;
    int64_t frames = 1;
    std::optional<double> time_s = {};  // The time of a single frame, in place of its number.
    bool transparent = false;
    int threads = 0;
    // Told the number of frames written, from 0 once nothing more can be refused.
    std::function<void(int64_t)> progress = {};
};

// Renders, screens and writes the frames, and returns the bytes written where that is known.
// Whatever can be refused is refused before the first frame, and a failure leaves an existing file
// as it was.
Result<uint64_t> run_export(const Scene& scene, const ExportJob& job, const Cancel& cancel);

}  // namespace starwheel
