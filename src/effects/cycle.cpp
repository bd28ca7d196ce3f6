#include "effects/cycle.h"

#include <fmt/format.h>

namespace starwheel {

double speed_trim(const Rate& speed, double loop_s) {
    const double hz = speed.mean();
    if (loop_s == 0 || hz == 0) return 0;
    // A speed that varies keeps moving, even if it goes nowhere.
    if (!speed.curve().is_constant()) return std::round(hz * loop_s) / loop_s - hz;
    return std::copysign(snapped_hz(std::abs(hz), loop_s), hz) - hz;
}

double cycles_at(const Rate& speed, double loop_s, double time_s, const ChangedMotion& motion) {
    time_s = motion.held(time_s);
    return speed.integral(0, time_s) + speed_trim(speed, loop_s) * time_s + motion.travel(speed);
}

LoopInfo cycling(const Rate& speed, double loop_s) {
    const double used = speed.mean() + speed_trim(speed, loop_s);
    LoopInfo result{.period_s = used == 0 ? 0 : 1 / std::abs(used), .has_gradients = true};
    if (was_fitted(speed.mean(), used))
        result.notes.push_back(
            fmt::format("speed is {:.4g} cycles a second, to fit the loop", used));
    return result;
}

}  // namespace starwheel
