#pragma once

#include <string>
#include <vector>

#include "export/writer.h"

namespace starwheel {

using Arguments = std::vector<std::string>;

// The pixels that ffmpeg is given. YUV is ours, so that no version of it picks the matrix.
enum class VideoPixels { yuv420, yuv420_10, yuv422_10, yuv444_10, rgba, rgba_16 };

// How ffmpeg is asked for one codec.
struct Encoding {
    const char* encoder;  // ffmpeg's name for it.
    VideoPixels (*pixel_format)(const Clip& clip);
    // It may draw some frames to choose them.
    Arguments (*arguments)(const Clip& clip, const Cancel& cancel);
};

inline void add(Arguments& arguments, const Arguments& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

// ffmpeg's name for the container.
std::string muxer_of(const Format& format);
Failure check_video(const Clip& clip);
OpenWriter open_video(const Clip& clip, const Cancel& cancel);

}  // namespace starwheel
