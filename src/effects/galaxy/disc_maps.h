#pragma once

#include <cstdint>
#include <vector>

#include "effects/galaxy/galaxy.h"

namespace starwheel {

// Four bytes for each place in a galaxy's disc, seen from above. It spans -1 to 1 radii.
// It is stored in upright strips, so that a path in any direction stays within a few pages of
// memory. Each strip repeats the first column of the next, for filtering.
struct DiscMap {
    static constexpr int strip_stride = 16;
    static constexpr int strip_width = strip_stride - 1;
    static constexpr int side_step = 4 * strip_width;

    int side = 0;  // A multiple of the step.
    std::vector<uint32_t> texels;
};

// What stands still as the galaxy turns. The bytes are the square roots of its old stars, young
// stars, dust and gas, from 0 to 1.
DiscMap paint_arms(const Galaxy& galaxy, uint64_t seed, int side);

// What turns through the arms: noise for the dust, the star clouds, the knots of gas and the arms'
// wobble. The bytes span this many deviations on either side of the mean.
inline constexpr float detail_deviations = 4;
DiscMap paint_detail(const Galaxy& galaxy, uint64_t seed, int side);

}  // namespace starwheel
