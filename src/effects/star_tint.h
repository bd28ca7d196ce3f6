#pragma once

#include <cmath>
#include <numbers>

#include "base/color.h"

namespace starwheel {

// The temperature that tints nothing.
inline constexpr double white_kelvin = 6500;

// One of the tints of stars whose temperatures lie about `kelvin`. Any run of indices covers the
// whole spread, since they step by the golden ratio.
inline LinearRgb star_tint(double kelvin, double spread, size_t index) {
    const double even = 2 * std::fmod(static_cast<double>(index) * std::numbers::phi, 1) - 1;
    const double mostly_mild = even * (0.4 + 0.6 * std::abs(even));
    return black_body(kelvin * std::exp2(1.5 * spread * mostly_mild));
}

}  // namespace starwheel
