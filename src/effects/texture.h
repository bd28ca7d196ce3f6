#pragma once

#include "base/image.h"
#include "base/primitives.h"

namespace starwheel {

LinearRgba16 texel_of(Rgba pixel);
// Averaged where it shrinks. Where it grows, its pixels are either blended or kept square.
Texture::Level resampled(const Image& image, Size size, bool smooth);

// Each makes the levels that sprites up to `widest` pixels across need.
Texture texture_of(const Image& image, double widest);
Texture bubble_texture(double widest);
// What either keeps; a bubble has no image.
double texture_bytes(const Image* image, double widest);

}  // namespace starwheel
