#pragma once

#include <optional>

#include "base/curve.h"

namespace starwheel {

// A time, before or after 0, at which the rate's integral from 0 is `sum`, if there is one.
inline std::optional<double> time_of_integral(const Rate& rate, double sum) {
    if (sum == 0) return 0;
    const auto is_reached = [&](double time_s) { return rate.integral(0, time_s) / sum >= 1; };
    for (int doublings = 0; doublings < 28; ++doublings) {
        for (const int direction : {1, -1}) {
            double before_s = 0;
            double after_s = direction * (1 << doublings) / 4.0;
            if (!is_reached(after_s)) continue;
            for (int halvings = 0; halvings < 60; ++halvings) {
                const double middle_s = (before_s + after_s) / 2;
                (is_reached(middle_s) ? after_s : before_s) = middle_s;
            }
            return after_s;
        }
    }
    return std::nullopt;
}

}  // namespace starwheel
