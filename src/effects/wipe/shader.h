#pragma once

#include <array>
#include <complex>

#include "base/primitives.h"
#include "effects/cloud_table.h"
#include "effects/fiber_table.h"

namespace starwheel {

// Shades one frame of a wipe. A pixel's `level` is the logarithm to base 2 of its distance from the
// centre, in pixels, plus the bulges of the arms and the noise. What lies between two levels stays.
struct WipeShader final : PixelShader {
    static constexpr int fiber_cycles_per_turn = 4;
    static constexpr size_t ramp_length = 256;
    // The noise never adds more than this many times `roughness` to a level.
    static constexpr float most_noise = 3;

    const CloudTable* clouds = nullptr;
    const FiberTable* fibers = nullptr;
    std::complex<float> center;
    float inner_level = 0;
    float outer_level = 0;

    float arms = 0;
    float arm_length = 0;
    float roughness = 0;
    float softness = 0;  // The levels over which an edge fades.
    float turns_per_level = 0;
    float fiber_cycle_per_radius = 0;  // The width of a cycle, for each pixel from the centre.
    float side_level = 0;  // Of the frame's shorter side, where `turn` and `flow` are measured.
    float turn = 0;
    float flow = 0;  // How far the noise has moved outward, in levels.

    float glow = 0;
    float glow_size = 1;                         // In levels.
    std::array<TableEntry, ramp_length> ramp{};  // Light, from an edge to the end of its glow.
    float opacity = 1;

    // The most by which a level differs from that of its plain distance.
    [[nodiscard]] float most_bulge() const { return arm_length + most_noise * roughness; }

    bool shade(int left, int y, int count, ShadedSpan& span) const override;
    [[nodiscard]] bool erases() const override { return true; }
};

}  // namespace starwheel
