#pragma once

#include <span>

#include "effects/ramp.h"
#include "effects/shader_data.h"

namespace starwheel {

// A gradient as light, for a shader to look up.
inline void fill_ramp_table(const Colors& colors, std::span<TableEntry> table) {
    for (size_t i = 0; i < table.size(); ++i) {
        const LinearRgba16 light = to_light(
            light_along(colors, static_cast<double>(i) / static_cast<double>(table.size() - 1)));
        table[i] = {light.red, light.green, light.blue, 0};
    }
}

}  // namespace starwheel
