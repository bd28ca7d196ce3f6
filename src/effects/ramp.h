#pragma once

#include "base/light.h"

namespace starwheel {

// A gradient from the first colour to the last, mixed in sRGB, as paint programs do. `share` is
// held within 0 and 1.
inline LinearRgb light_along(const Colors& colors, double share) {
    const double along = std::clamp(share, 0.0, 1.0) * static_cast<double>(colors.size() - 1);
    const auto index = static_cast<size_t>(along);
    const Color from = colors[index];
    const Color to = colors[std::min(index + 1, colors.size() - 1)];
    const auto channel = [&](uint8_t Color::*level) {
        return light_at(from.*level +
                        (along - static_cast<double>(index)) * (to.*level - from.*level));
    };
    return {channel(&Color::red), channel(&Color::green), channel(&Color::blue)};
}

// The colours of letters, this share of the way down their line. Capitals fill about its middle
// three fifths.
inline LinearRgb light_down_line(const Colors& colors, double share) {
    return light_along(colors, (share - 0.2) / 0.6);
}

}  // namespace starwheel
