#pragma once

#include "base/typeface.h"

namespace starwheel {

// A blurred stencil. It is smooth, so it is kept as cells of `step` pixels a side.
struct Halo {
    Size size;
    int step = 1;
    int margin = 0;                     // In cells, round the stencil.
    std::vector<uint16_t> levels = {};  // 256 times a stencil's.
};

// As three boxes of this radius would, which come close to a Gaussian.
Halo blurred(const Stencil& stencil, int radius);

}  // namespace starwheel
