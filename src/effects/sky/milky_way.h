#pragma once

#include <array>
#include <cstdint>

#include "effects/sky/sky.h"
#include "effects/sky/sky_map.h"

namespace starwheel {

// The Milky Way's clouds and dust, as a function of the place in a frame.
struct MilkyWay {
    // A run of pixels of one row.
    struct Run {
        static constexpr int length = 64;
        using Values = std::array<float, length>;

        alignas(64) std::array<Values, SkyMap::plane_count> glow;
        alignas(64) Values crowding;   // How thick the stars are, from 0 to about 1.
        alignas(64) Values clearness;  // The share of their light that the dust lets through.
    };

    MilkyWay(const Sky& sky, const RenderContext& context);

    // From this pixel of the frame, which may lie outside it.
    void fill(int left, int y, Run& run) const;

    // A value that changes evenly over the frame, and is 0 at the bulge.
    struct Slope {
        float per_column;
        float per_row;
    };

    uint64_t seed;
    float bulge_x;  // In pixels.
    float bulge_y;
    float widths_per_pixel;
    // In widths of the band. In a tile, both are in periods of the frame or of the band.
    Slope along;
    Slope across;
    Slope noise_x;
    Slope noise_y;
    // A tile's size and the gap between its bands, in widths; and its size in the noise's units.
    bool is_tile;
    float tile_width = 0;
    float tile_height = 0;
    float band_gap = 0;
    uint32_t period_x = 0;
    uint32_t period_y = 0;
    float arch;
    float bulge;
    float dust;
    float gas;
};

}  // namespace starwheel
