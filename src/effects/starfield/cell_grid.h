#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "effects/cycle_phases.h"
#include "effects/occluder.h"
#include "effects/star_style.h"

// The world is cut in depth into slabs, and each slab into cells that hold one star each, placed
// by a hash. A frame visits only the cells in view.
namespace starwheel {

// A rectangle of one slab's cells. In a tunnel, columns go round the tube and rows through its
// wall.
struct CellGrid {
    uint32_t seed;
    uint32_t first_column;  // Only to name the cells.
    uint32_t first_row;
    uint32_t columns;
    uint32_t rows;
    float thickness;
    float margin;     // Stars farther than this outside the picture cannot light it.
    bool fades;       // Whether its stars are born and die, as in `LoopMode::lifetime`.
    float loops_old;  // The age of its oldest stars.
    size_t first_view;
};

struct Vec2 {
    float x;
    float y;
};

// A grid as the camera sees it at one moment. A star that is `column` and `row` cells and `share`
// of the thickness into it appears at
//   (origin + column * per_column + row * per_row) / distance + centre + share * per_share.
struct GridProjection {
    Vec2 origin;
    Vec2 per_column;
    Vec2 per_row;
    Vec2 centre;
    Vec2 per_share;
    float depth;
    float distance_gain;  // See `Perspective`.
    float distance_bias;
    CyclePhases wander_phases;
    CyclePhases gust_phases;
};

// Some of a grid's cells, in reading order.
struct CellRun {
    size_t grid;
    uint32_t row;
    uint32_t column;
    uint32_t count;
};

// The shape of a tunnel's grids, whose views take places in units of the tube's radius.
struct Tube {
    float turns_per_column = 0;  // 0 in open space.
    float inner_radius = 0;
    float radius_per_row = 0;
    bool evenly_spaced = false;
};

// All that the stars of one frame have in common. Lengths are in pixels of the picture.
struct StarUniforms {
    EmitterParams shape_params;
    float width;
    float height;
    Tube tube;
    float near_plane;
    bool fades_in_depth;
    float depth_fade;
    float life_fade;  // In loops.
    float clear_zone;
    Vec2 drift_per_depth;  // How far a star drifts while the camera closes on it by 1.
    float star_size;
    float max_size;
    float level;
    float opacity;
    float far_brightness;
    float magnitudes;
    float twinkle;
    CyclePhases twinkle_phases;
    float wander;  // At the far plane, like the next.
    float gusts;
    float eddy_size;
    float spotlight;
    float spotlight_size;
    Vec2 vanishing_point;
    float clusters;
    float focus;  // As a nearness: 0 at the far plane and 1 at the near.
    float blur_per_nearness;
    ColorBy color_by;
    int trail_pieces;
    float trail_fade;
    std::optional<float> last_rank;  // If the count varies.
    std::span<const Occluder* const> occluders = {};
    // Only the stars from the one up to the other are drawn, each with its whole trail.
    float least_depth = -1e9F;
    float most_depth = 1e9F;
};

// Stars cluster within blocks of cells that are this many a side.
inline constexpr int cluster_block = 6;

// Under full magnitudes, a star that this share of all stars outshine keeps its size, and the size
// goes as the fourth root of the rarity.
inline constexpr float above_average = 0.2F;
inline constexpr float rarest_star = 0.001F;
inline constexpr float giant = 3.77F;  // (above_average / rarest_star)^(1/4)

// `views` has the present first, then one more for each piece of the trail.
void emit_stars(const StarUniforms& uniforms, const CellGrid& grid,
                std::span<const GridProjection> views, const CellRun& run, PrimitiveSink& sink);

}  // namespace starwheel
