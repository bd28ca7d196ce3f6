#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/primitives.h"
#include "effects/nebula3d/noise_tile.h"

// A nebula is sheets of gas and of dust that stand across the flight. A sheet's density is its
// smooth outline plus fine detail, each read from a noise tile. The outline and the lighting are
// worked out at the nodes of a coarse grid over the picture, and the detail between them: for gas
// at every other pixel, and for dust at every pixel near which there can be any.
namespace starwheel {

// Turns, scales and moves a place in the picture.
struct Similarity {
    float cosine;  // Times the scale, like the next.
    float sine;
    float x;
    float y;
};

// Where a sheet stands. To close a slow loop, a sheet changes from one placement into another.
struct SheetPlacement {
    float weight;
    float contrast;                      // Multiplies the noise.
    std::array<Similarity, 2> outlines;  // To texels. Two unrelated scales never repeat together.
    Similarity detail;
    Similarity lane;  // To the distance from the camera's path, in radii of the clear zone.
    float turn_x;     // The unit vector of the detail's turn.
    float turn_y;
    float mip;  // The level of the detail that suits a pixel. It may be a fraction, or below 0.
};

struct CloudSheet {
    std::array<SheetPlacement, 2> placements;
    size_t placement_count;
    float depth;
    float finer_below;  // The mip at which it starts to gain finer detail than the tile's own.
    float level;        // Added to its density, in standard deviations of the noise.
    float strength;     // The light of gas, or the opacity of dust.
    float lit;          // Dust: how much of the light reaches it.
    float haze;         // Dust: the share of all gas that is in front of it.
    float hardness;     // Dust: how quickly it turns opaque with density.
};

// What is interpolated between the corners of a cell of the grid.
struct alignas(32) GridNode {
    enum Value : size_t { u, v, light_u, light_v, density, tone, light, cover, count };
    float values[count];
};

// All that one frame of a nebula is drawn from. Lengths are in pixels of the picture.
struct CloudFrame {
    static constexpr int most_colors = 8;

    const NoiseTile* outline;
    const NoiseTile* detail;
    std::vector<CloudSheet> gas;
    std::vector<CloudSheet> dust;  // Nearest first.

    Size size;
    int gas_step;  // Pixels from one sample of gas to the next: 1 or 2.

    float core_x;
    float core_y;
    float core;
    float per_core_size;
    float band_normal_x;  // Over the band's width.
    float band_normal_y;
    float band;
    float swirl;
    float lane;  // 1 if dust keeps clear of the camera's path, and otherwise 0.
    float opacity;

    // The square roots of the gas's colours, between which it is mixed.
    std::array<std::array<float, 3>, most_colors> ramp;
    size_t ramp_length;
    float gas_light;  // In the units of a span, like the next two.
    std::array<float, 3> dust_light;
    std::array<float, 3> rim_light;

    [[nodiscard]] int cell() const { return 8 * gas_step; }
    // Cells of the grid. They reach past the picture, for the gas to be interpolated.
    [[nodiscard]] int columns() const { return (size.width + gas_step) / cell() + 1; }
    [[nodiscard]] int rows() const { return (size.height + gas_step) / cell() + 1; }
    [[nodiscard]] ptrdiff_t spans() const { return (size.width - 1) / ShadedSpan::length + 1; }
    // Nodes in a row, with room for a whole vector at its end.
    [[nodiscard]] ptrdiff_t node_stride() const { return columns() + 17; }
    [[nodiscard]] ptrdiff_t gas_stride() const { return ptrdiff_t{8} * (columns() + 2); }
};

// What a frame's jobs fill, a row of cells each, for its pixels to be shaded from.
struct CloudBuffers {
    // For each row of samples: a row of red, of green and of blue, as the square roots of light.
    std::vector<uint16_t> gas;

    struct DustGrid {
        std::array<std::vector<GridNode>, 2> nodes;  // For each placement, in rows.
        // For each row of nodes and each span of the picture: a bit for each node that has cover.
        std::vector<uint64_t> covered;
    };
    std::vector<DustGrid> dust;  // For each sheet.

    void fit(const CloudFrame& frame);
};

// Rows of cells run from 0 to `frame.rows() - 1`, and rows of nodes one further.
void paint_gas_cells(const CloudFrame& frame, int row, CloudBuffers& buffers);
void place_dust_nodes(const CloudFrame& frame, int row, CloudBuffers& buffers);
// As `PixelShader::shade`.
void shade_clouds(const CloudFrame& frame, const CloudBuffers& buffers, int left, int y, int count,
                  ShadedSpan& span);
// As `Occluder::transmittance`. It needs no buffers.
void dust_transmittance(const CloudFrame& frame, const float* x, const float* y, const float* depth,
                        size_t count, float* shares);

}  // namespace starwheel
