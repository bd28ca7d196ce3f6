#include "base/srgb.h"

#include <algorithm>
#include <cmath>

namespace starwheel {

LinearRgb to_linear(Color color) {
    return {linear_from_level(color.red), linear_from_level(color.green),
            linear_from_level(color.blue)};
}

double level_from_linear(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

Color to_color(const LinearRgb& linear) {
    const auto level = [&](size_t c) {
        return static_cast<uint8_t>(
            std::lround(level_from_linear(std::clamp(linear[c], 0.0, 1.0))));
    };
    return {level(0), level(1), level(2)};
}

}  // namespace starwheel
