#pragma once

#include "export/writer.h"

namespace starwheel {

// What the flash check learnt of a file that passed.
struct CheckedVideo {
    Size size;
    int64_t frames = 0;
    bool has_alpha = false;  // Some pixel is not opaque.
    std::optional<double> striped_at_s = {};
};

// Runs the flash check on any video or animated picture that ffmpeg reads.
Result<CheckedVideo> check_video(const std::string& path, const Cancel& cancel,
                                 const Progress& progress);

// The time of a frame whose stripes are past ITU-R BT.1702, among a few spread over the clip.
std::optional<double> find_stripes(const Clip& clip, const Cancel& cancel);

}  // namespace starwheel
