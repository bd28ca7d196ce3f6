#pragma once

#include "base/typeface.h"

namespace starwheel {

// A blurred mask. It is smooth, so it is kept as cells of `step` pixels a side.
struct BlurredMask {
    Size size;
    int step = 1;
    int margin = 0;                     // In cells, round the mask.
    std::vector<uint16_t> levels = {};  // 256 times a mask's.
};

// As three boxes of this radius would, which come close to a Gaussian.
BlurredMask blurred(const CoverageMask& mask, int radius);

}  // namespace starwheel
