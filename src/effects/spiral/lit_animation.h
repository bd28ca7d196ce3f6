#pragma once

#include "effects/spiral/spiral.h"

namespace starwheel {

// For a spiral that is not plain, and so is shaded pixel by pixel.
std::unique_ptr<Animation> animate_lit(const Spiral& spiral, const RenderContext& context);

}  // namespace starwheel
