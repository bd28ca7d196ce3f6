#pragma once

#include <chrono>
#include <cstdint>

namespace starwheel {

// A bar on standard error if that is a terminal, wiped when it is destroyed.
class ProgressBar {
public:
    explicit ProgressBar(bool quiet);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { wipe(); }

    // A count that goes back, or a new total, starts the bar afresh.
    void operator()(int64_t frames_done, int64_t total_frames);
    void wipe();

private:
    using Clock = std::chrono::steady_clock;

    int64_t frames_done_ = 0;
    int64_t total_frames_ = 0;
    bool enabled_;
    size_t shown_width_ = 0;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_update_ = start_;
};

}  // namespace starwheel
