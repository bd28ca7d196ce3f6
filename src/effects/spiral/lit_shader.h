#pragma once

#include <array>

#include "effects/cloud_table.h"
#include "effects/fiber_table.h"
#include "effects/spiral/spiral.h"

namespace starwheel {

// Shades one frame of a spiral that has relief, light or detail. Lengths are in pixels of the
// picture, and colours are light.
struct LitSpiralShader final : PixelShader {
    // The sine of `per_turn * turn + per_octave * log2(radius) + phase` turns. Such a wave keeps
    // its shape all the way in to the centre.
    struct Wave {
        float per_turn;
        float per_octave;
        float phase;
    };
    enum WaveUse : size_t {
        bend_wave,
        long_ripple,
        short_ripple,
        second_fold,
        third_fold,
        tilt_across,
        tilt_along,
        patches,
        fiber_wave,
        spark_wave,
        wave_count
    };

    // The gradient has a level for each power of two of entries up to this. As in a `FiberTable`,
    // the level with n entries starts at entry n.
    static constexpr size_t most_gradient_entries = 8192;
    static constexpr float gradient_entries_per_pixel = 4;

    // The grid of flakes repeats after this many bits of rows.
    static constexpr int flake_row_bits = 7;

    bool shade(int left, int y, int count, ShadedSpan& span) const override;

    RadiusLaw law;
    float centre_x;
    float centre_y;
    float reference;  // The radius at which the phase is `twist`.
    float reduction;
    float arms;
    float twist;
    float cycles;
    std::array<Wave, wave_count> waves;
    const TableEntry* gradient;
    const FiberTable* fiber_table;  // Null if there are no fibres.
    const CloudTable* cloud_table;  // Null if there is no smoke.

    float bend;
    float ripple;
    int folds;
    float relief;
    float sheen;
    ShaderRgb sheen_color;
    float light_x;
    float light_y;
    float rim;
    ShaderRgb rim_color;
    float fibers;
    float sparks;
    float glitter;
    // Flakes lie in a grid of lanes along the bands, and of rows across them.
    Wave flake_rows;
    float flake_rows_per_turn;  // In the length of one turn round the centre.
    float flake_lanes;          // In a cycle.
    float smoke;
    float smoke_x;  // Where the centre is in the clouds, in texels.
    float smoke_y;
    float core;
    float core_size;
    ShaderRgb core_color;
    float hole;
    float falloff;
    float opacity;
};

}  // namespace starwheel
