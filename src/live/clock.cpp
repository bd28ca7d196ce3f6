#include "live/clock.h"

#include <chrono>
#include <cmath>
#include <utility>

namespace starwheel {

double wall_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

double SmoothedValue::advance(double seconds) {
    constexpr double lag_s = 0.2;
    const double closed = (target - value) * -std::expm1(-seconds / lag_s);
    value = std::abs(target - value - closed) < 1e-6 ? target : value + closed;
    return target * seconds - closed * lag_s;
}

double PlaybackClock::advance(double now_s) {
    // A longer gap is a sleep, a hidden window or a clock that jumped.
    constexpr double longest_frame_s = 5;
    const double gap_s = now_s - std::exchange(last_s_, now_s).value_or(now_s);
    const double played_s = paused || gap_s < 0 || gap_s > longest_frame_s ? 0 : gap_s;
    time_s_ += pace.advance(played_s);
    nudge_.advance(played_s);
    return played_s;
}

void PlaybackClock::seek(double time_s) {
    time_s_ = time_s;
    nudge_ = {};
}

std::optional<double> PlaybackClock::tap(double now_s) {
    constexpr double slowest_beat_s = 2;
    constexpr size_t most_taps = 9;
    if (!taps_s_.empty() && now_s - taps_s_.back() > slowest_beat_s) taps_s_.clear();
    if (taps_s_.size() == most_taps) taps_s_.erase(taps_s_.begin());
    taps_s_.push_back(now_s);
    if (now_s == taps_s_.front()) return std::nullopt;
    return (now_s - taps_s_.front()) / static_cast<double>(taps_s_.size() - 1);
}

void PlaybackClock::align(double step_s) {
    // The pace's glide has yet to cover some ground of its own.
    const double owed_s = SmoothedValue(pace).advance(10) - 10 * pace.target;
    nudge_.target = nudge_.value - std::remainder(time_s() + owed_s, step_s);
}

}  // namespace starwheel
