#include "cli/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/console.h"
#include "platform/standard_streams.h"

namespace starwheel {
namespace {

std::string as_clock(double seconds) {
    const int64_t whole = std::llround(seconds);
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

ProgressBar::ProgressBar(bool quiet) : enabled_(!quiet && error_terminal_columns()) {}

void ProgressBar::wipe() {
    if (shown_width_ > 0) print_message('\r' + std::string(shown_width_, ' ') + '\r');
    shown_width_ = 0;
}

void ProgressBar::operator()(int64_t frames_done, int64_t total_frames) {
    if (!enabled_) return;
    const Clock::time_point now = Clock::now();
    if (frames_done_ > 0 && (total_frames != total_frames_ || frames_done < frames_done_))
        start_ = now - std::chrono::milliseconds(1);
    frames_done_ = frames_done;
    total_frames_ = total_frames;
    if (total_frames == 1 || frames_done == 0 || (now < next_update_ && frames_done < total_frames))
        return;
    next_update_ = now + std::chrono::milliseconds(100);

    constexpr int64_t bar_width = 24;
    const double rate =
        static_cast<double>(frames_done) / std::chrono::duration<double>(now - start_).count();
    std::string line =
        fmt::format("[{:-<{}}] {:3}%  {}/{}  {:.0f} fps  {} left",
                    std::string(static_cast<size_t>(bar_width * frames_done / total_frames_), '#'),
                    bar_width, 100 * frames_done / total_frames_, frames_done, total_frames_, rate,
                    as_clock(static_cast<double>(total_frames_ - frames_done) / rate));
    // A line that wrapped could not be overwritten.
    const auto columns = static_cast<size_t>(error_terminal_columns().value_or(80));
    shown_width_ = std::min(std::max(shown_width_, line.size()), columns - 1);
    line.resize(shown_width_, ' ');
    print_message('\r' + line);
}

}  // namespace starwheel
