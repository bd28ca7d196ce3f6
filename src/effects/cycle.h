#pragma once

#include <algorithm>
#include <cmath>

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

}  // namespace starwheel
