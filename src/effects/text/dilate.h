#pragma once

#include "base/typeface.h"

namespace starwheel {

// Covers in `out`, which has the same size, all that lies within `radius` pixels of the shape.
void add_dilated(const CoverageMask& shape, double radius, CoverageMask& out);

}  // namespace starwheel
