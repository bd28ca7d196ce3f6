#pragma once

#include "base/image.h"

namespace starwheel {

// Scales `source` with hard pixels to `area`, centred in `target`, and fills the rest with `bars`.
void enlarge(const Image& source, Size area, Rgba bars, Image& target);

}  // namespace starwheel
