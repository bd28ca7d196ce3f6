#pragma once

#include <chrono>
#include <cstdint>

namespace starwheel {

// A bar on standard error if that is a terminal, wiped when it is destroyed.
class ProgressBar {
public:
    ProgressBar(int64_t total_frames, bool quiet);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(int64_t frames_done);

private:
    using Clock = std::chrono::steady_clock;

    int64_t total_frames_;
    bool enabled_;
    size_t shown_width_ = 0;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_update_ = start_;
};

}  // namespace starwheel
