#pragma once

#include "base/image.h"
#include "base/primitives.h"

namespace starwheel {

// Premultiplied light.
LinearRgba16 texel_of(Rgba pixel);
// The same picture with sRGB texels: see `Texture::Level::is_srgb`.
LinearRgba16 to_srgb(LinearRgba16 light);
Texture::Level to_srgb(Texture::Level light);

// An opaque image gives texels of light, which are the quickest to draw, and any other gives sRGB.
// Averaged where it shrinks. Where it grows, its pixels are either blended or kept square.
Texture::Level resampled(const Image& image, Size size, bool smooth);

// Each makes the levels that sprites up to `widest` pixels across need.
Texture texture_of(const Image& image, double widest);
Texture bubble_texture(double widest);
// What either keeps; a bubble has no image.
double texture_bytes(const Image* image, double widest);

}  // namespace starwheel
