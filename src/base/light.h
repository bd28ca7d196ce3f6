#pragma once

#include <algorithm>
#include <cstdint>

#include "base/color.h"

namespace starwheel {

// One pixel of premultiplied linear light. Added light leaves `coverage` at 0.
struct alignas(8) Light {
    uint16_t red = 0;
    uint16_t green = 0;
    uint16_t blue = 0;
    uint16_t coverage = 0;

    bool operator==(const Light&) const = default;
};

// Linear 1.0, chosen so that each of sRGB's darkest levels is exactly four units.
inline constexpr double light_unit = 4 * 255 * 12.92;

// The roll-off is the identity up to the knee, then a parabola that levels out at linear 1.0.
inline constexpr int roll_off_steepness = 6;  // The parabola loses this * excess^2 / 65536.
inline constexpr int roll_off_knee = 10448;
inline constexpr int roll_off_white = roll_off_knee + 32768 / roll_off_steepness;

// The light, in units, that shows as `color` after the roll-off.
LinearRgb light_of(Color color);

// Rounds and saturates.
inline Light to_light(const LinearRgb& units, double gain = 1) {
    const auto channel = [&](size_t c) {
        return static_cast<uint16_t>(std::min(units[c] * gain + 0.5, 65535.0));
    };
    return {channel(0), channel(1), channel(2), 0};
}

}  // namespace starwheel
