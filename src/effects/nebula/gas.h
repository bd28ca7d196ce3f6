#pragma once

#include <array>
#include <vector>

#include "base/light.h"
#include "effects/nebula/clouds.h"

namespace starwheel {

// What the rows of a nebula have in common in one frame. Places are in the clouds' units.
struct GasView {
    struct Copy {
        float x;
        float y;
        float weight;
    };
    static constexpr size_t ramp_length = 512;

    std::array<Copy, 2> copies{};
    std::vector<float> sways;  // How far down each column is pushed.
    float step = 0;            // From one column to the next.
    float floor = 0;
    float dust = 0;
    float brightness = 0;
    std::array<std::array<float, 4>, ramp_length> ramp{};  // Light, padded for one load.
};

// One light for each sway, starting at this place.
void paint_gas(const Clouds& clouds, const GasView& view, float left, float top, LinearRgba16* out);

}  // namespace starwheel
