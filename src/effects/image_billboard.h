#pragma once

#include "effects/image.h"

namespace starwheel {

// Draws a picture that is turned, tilted, at a depth or glowing.
std::unique_ptr<Animation> animate_billboard(const ImageLayer& image, const RenderContext& context);

}  // namespace starwheel
