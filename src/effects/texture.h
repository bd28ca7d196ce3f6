#pragma once

#include "base/image.h"
#include "base/primitives.h"

// Each makes the levels that sprites up to `widest` pixels across need.
namespace starwheel {

Texture texture_of(const Image& image, double widest);
Texture bubble_texture(double widest);

}  // namespace starwheel
