#pragma once

#include <span>

#include "export/clip.h"

namespace starwheel {

// Such as 25M or 8000k, in bits a second.
Result<double> parse_bitrate(std::string_view text);

// What --max-bitrate leaves for the pictures, beside any sound.
std::optional<double> max_video_bitrate(const Clip& clip);

// What an encoder's rate control is given, so that no second holds more than a ceiling.
struct RateControl {
    RateControl(const Clip& clip, double ceiling);

    int64_t kbit_per_s;
    int64_t buffer_kbit;
};

// The ceiling in bits a second for a codec whose levels allow `level_limits`, which rise from the
// one that suits 1080p60 at the default quality. It is the least that suits the clip's pixel rate
// and quality, or --max-bitrate if that is lower.
double bitrate_ceiling(const Clip& clip, std::span<const double> level_limits);

// Refuses a video that its encoder could not bring within --max-bitrate.
Failure check_bitrate(const Clip& clip, uint64_t bytes, int64_t frames);

}  // namespace starwheel
