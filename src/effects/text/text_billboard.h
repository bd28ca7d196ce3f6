#pragma once

#include "effects/text/text.h"

namespace starwheel {

// Draws a text that is scaled, turned, tilted, at a depth or rising.
std::unique_ptr<Animation> animate_billboard(const Text& text, const RenderContext& context);

}  // namespace starwheel
