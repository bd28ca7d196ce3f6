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

// The value of the lowest bit of a packed word.
inline constexpr float packed_unit = 0x1p-27F;

// Two values from -15.9 to 15.9, in the top and bottom halves of a word.
inline int32_t pack_pair(float top, float bottom) {
    const auto fixed = [](float value) {
        return static_cast<int32_t>(std::clamp(value, -15.9F, 15.9F) * (0x1p-16F / packed_unit));
    };
    return fixed(top) * 65536 + (fixed(bottom) & 0xffff);
}

}  // namespace starwheel
