#pragma once

#include <array>
#include <complex>

#include "base/primitives.h"
#include "effects/cloud_table.h"
#include "effects/fiber_table.h"

namespace starwheel {

// Shades one frame of a wormhole: tubes of gas, one inside another, round a bent axis. Lengths are
// in pixels of the picture, and colours are light.
struct WormholeShader final : PixelShader {
    // A tube's wall is one copy of the clouds, rolled up. Places on it are in shares of that copy.
    struct Tube {
        float round;  // The place that is to the right of the axis, at depth 0,
        float along;
        float round_per_depth;  // and how it changes with depth.
        float along_per_depth;
        float weight;
        float hue;        // Added to the share of the way through the colours.
        bool has_detail;  // Fibres and filaments.
    };

    static constexpr size_t ramp_length = 1024;
    static constexpr int fiber_cycles_per_turn = 8;

    bool shade(int left, int y, int count, ShadedSpan& span) const override;

    // The ring that looks r pixels in radius has its centre at
    // `far_end + bend[0] * w + bend[1] * w * w`, where w is r / (r + bend_radius).
    std::complex<float> far_end;
    std::array<std::complex<float>, 2> bend;
    float bend_radius;

    std::array<Tube, 3> tubes;  // Outermost first.
    float radius;
    // How quickly the tubes' clouds and fibres change with depth, on the whole.
    float texels_per_depth;
    float turns_per_depth;
    float reduction;
    const CloudTable* clouds;
    const FiberTable* fiber_table;
    std::array<TableEntry, ramp_length> ramp;

    float brightness;
    float fibers;
    float ribs;
    float dust;
    float filaments;
    ShaderRgb filament_color;
    float core;
    float core_size;
    ShaderRgb core_color;
    float opacity;
};

}  // namespace starwheel
