#pragma once

#include "base/bitmap.h"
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

// A texture of `size`, with the picture drawn at its placement there. Its texels are sRGB.
Texture::Level rasterised(const VectorPicture& picture, const Placement& placement, Size size);

// Each makes the levels that sprites up to `widest` pixels across need.
Texture texture_of(const Bitmap& picture, double widest);
Texture bubble_texture(double widest, double iridescence);
// What either keeps; a bubble has no picture.
double texture_bytes(const Bitmap* picture, double widest);

}  // namespace starwheel
