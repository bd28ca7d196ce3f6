#pragma once

#include <string>

#include "base/image.h"

namespace starwheel {

// Any colour type and depth, up to 8192 pixels a side.
Result<Image> read_png(const std::string& path);

}  // namespace starwheel
