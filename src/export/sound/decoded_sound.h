#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "platform/process.h"

namespace starwheel {

// Every sound is played and written at this rate, in stereo.
inline constexpr int sound_rate = 48000;

struct StereoSample {
    float left = 0;
    float right = 0;
};

// A sound file that repeats for ever, from which any part can be read at once. ffmpeg decodes it
// into a temporary file without a name, so it takes no memory and is never left behind.
class DecodedSound {
public:
    struct Request {
        std::string path;
        double length_s = 0;
        std::filesystem::path folder = {};  // For the temporary file; by default, the system's.
        // For a sound track: it is read only from sample 0 up to this one, so its first start is
        // no join, and the rest need not be decoded.
        std::optional<int64_t> end = {};
    };

    // Returns at once, while decoding goes on.
    static Result<std::unique_ptr<DecodedSound>> open(const Request& request);
    // Waits until all is decoded.
    Failure finish(const Cancel& cancel) { return ffmpeg_->finish(cancel); }

    // Of one repeat, in samples.
    [[nodiscard]] int64_t length() const { return length_; }
    // From any sample, also a negative one. What is not decoded yet is silent. Where the end would
    // click against the start, both are faded. Any thread may call it.
    void read(int64_t first, std::span<StereoSample> samples) const;

private:
    DecodedSound() = default;
    void read_stored(int64_t first, std::span<StereoSample> samples) const;
    [[nodiscard]] bool join_clicks() const;

    int64_t length_ = 1;
    bool starts_at_zero_ = false;
    File file_;
    std::unique_ptr<Process> ffmpeg_;
};

}  // namespace starwheel
