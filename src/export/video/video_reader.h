#pragma once

#include <memory>
#include <string>

#include "base/image.h"
#include "platform/process.h"

namespace starwheel {

// Decodes a video or an animated picture through ffmpeg, with its alpha and its own frame times.
class VideoReader {
public:
    static Result<std::unique_ptr<VideoReader>> open(const std::string& path, const Cancel& cancel);

    [[nodiscard]] Size size() const { return image_.size; }
    // As the file declares it, or 0.
    [[nodiscard]] double duration_s() const { return duration_s_; }
    // Whether the file asks its viewer to repeat it.
    [[nodiscard]] bool loops() const { return loops_; }

    // Reads the next frame. Returns false after the last.
    Result<bool> next(const Cancel& cancel);
    [[nodiscard]] const Image& image() const { return image_; }
    // When that frame appears, counted from the first.
    [[nodiscard]] double time_s() const { return time_s_; }

private:
    VideoReader() = default;
    Failure read_time();

    std::string path_;
    Image image_;
    double duration_s_ = 0;
    bool loops_ = false;
    double time_s_ = 0;
    std::optional<int64_t> first_us_;
    File times_;  // ffmpeg logs each frame's time here before it sends the frame.
    uint64_t times_read_ = 0;
    std::unique_ptr<Process> ffmpeg_;
};

}  // namespace starwheel
