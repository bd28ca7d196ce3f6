#pragma once

#include <optional>
#include <span>
#include <vector>

#include "effects/effect.h"

namespace starwheel {

// What a layer is in depth, at one time.
struct LayerDepth {
    std::optional<size_t> camera;  // The layer of the scene that owns it.
    std::optional<double> depth;   // If it is flat and in sight, as a title is.
    bool can_be_sliced = false;
};

// A layer, or the slice of it that lies within some depths.
struct DrawStep {
    size_t layer;
    size_t slice = 0;  // From the farthest.
    Range depths = all_depths;
};

// Layers are drawn in their order, except that titles on a camera follow all its other layers, from
// far to near. Its stars are sliced at each title, so that the nearer ones are drawn over it.
std::vector<DrawStep> draw_order(std::span<const LayerDepth> layers);

}  // namespace starwheel
