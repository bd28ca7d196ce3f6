#pragma once

#include "base/image.h"

namespace starwheel {

// Whether over a quarter of the picture lies in regular stripes, as ITU-R BT.1702 describes them:
// more than five light and dark pairs, a luminance transition apart. Transparency is taken over
// black and over white.
bool has_stripes(const Image& image);

}  // namespace starwheel
