#pragma once

#include <optional>
#include <vector>

namespace starwheel {

// Seconds on a clock that never goes back.
double wall_seconds();

// A value that closes on its target smoothly, the same however the time is cut up.
struct SmoothedValue {
    double value = 0;
    double target = value;

    // Returns the value's integral over that time.
    double advance(double seconds);
};

// The scene's time, which follows the wall's at a pace that never jumps.
class PlaybackClock {
public:
    // Returns the wall's seconds that were played.
    double advance(double now_s);

    [[nodiscard]] double time_s() const { return time_s_ + nudge_.value; }
    void seek(double time_s);

    // One of a row of taps. From the second, it gives the seconds between them.
    std::optional<double> tap(double now_s);
    // Moves smoothly to the nearest multiple.
    void align(double step_s);

    bool paused = false;
    SmoothedValue pace{1};

private:
    double time_s_ = 0;
    SmoothedValue nudge_;
    std::optional<double> last_s_;
    std::vector<double> taps_s_;
};

}  // namespace starwheel
