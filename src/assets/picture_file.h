#pragma once

#include <memory>
#include <string>

#include "base/bitmap.h"

namespace starwheel {

// A PNG, JPEG, WebP or SVG, whatever its name ends in. The result is upright and in sRGB.
Result<std::shared_ptr<const Bitmap>> read_picture(const std::string& path);

}  // namespace starwheel
