#pragma once

#include <algorithm>
#include <cmath>

#include "effects/effect.h"

namespace starwheel {

// The nearest rate that makes a whole, non-zero number of cycles in the loop.
inline double snapped_hz(double hz, double loop_s) {
    return loop_s > 0 ? std::max(1.0, std::round(hz * loop_s)) / loop_s : hz;
}

// Whether fitting changed a value enough to tell the user.
inline bool was_fitted(double asked, double used) {
    return std::abs(used - asked) > 0.005 * std::abs(asked);
}

// How far into its cycle such a rate is, from 0 to 1.
inline double phase_at(double hz, double time_s) {
    const double cycles = hz * time_s;
    return cycles - std::floor(cycles);
}

// What is added to a speed, to make whole cycles in a loop.
double speed_trim(const Rate& speed, double loop_s);
// How far a palette has cycled, at a speed fitted to the loop; and how that behaves.
double cycles_at(const Rate& speed, double loop_s, double time_s, const ChangedMotion& motion = {});
LoopInfo cycling(const Rate& speed, double loop_s);

}  // namespace starwheel
