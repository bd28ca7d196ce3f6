#pragma once

#include <string>

#include "effects/effect.h"

namespace starwheel {

// Any colour type and depth, up to 8192 pixels a side.
Result<std::shared_ptr<const Bitmap>> read_png(const std::string& path);

}  // namespace starwheel
