#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/light.h"

namespace starwheel {

using ShaderRgb = std::array<float, 3>;

inline ShaderRgb shader_light(Color color, double gain) {
    const LinearRgb light = light_of(color);
    return {static_cast<float>(light[0] * gain), static_cast<float>(light[1] * gain),
            static_cast<float>(light[2] * gain)};
}

// Four words, which a shader loads at once.
using TableEntry = std::array<int32_t, 4>;

// The value of the lowest bit of a packed segment.
inline constexpr float segment_unit = 0x1p-27F;

// A straight piece between two values from -7.9 to 7.9: its start in the top half of a word, and
// its step in the bottom half.
inline int32_t pack_segment(float from, float to) {
    const auto fixed = [](float value) {
        return static_cast<int32_t>(std::clamp(value, -7.9F, 7.9F) * (0x1p-16F / segment_unit));
    };
    return fixed(from) * 65536 + ((fixed(to) - fixed(from)) & 0xffff);
}

}  // namespace starwheel
