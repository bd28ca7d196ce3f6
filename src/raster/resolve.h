#pragma once

#include "base/image.h"
#include "base/light.h"
#include "raster/band.h"
#include "raster/surface.h"

namespace starwheel {

// How light becomes pixels.
struct ResolveParams {
    LinearRgba16 background;
    bool dither = false;
    bool transparent = false;
    PixelFormat format = {};

    bool operator==(const ResolveParams&) const = default;
};

// Writes the band's light to its rows of the surface, and leaves the band dark. `shown` says where
// those rows differ from the background, and is brought up to date.
void resolve(Band& band, const ResolveParams& params, const Surface& surface, Damage& shown);

// The same for every pixel, wherever the light is.
void resolve_whole(Band& band, const ResolveParams& params, const Surface& surface);

// The same at 16 bits, of which 12 are exact. Every pixel is written, and none is dithered.
void resolve(Band& band, const ResolveParams& params, Image16& image);

// The same for a palette, whose length is a multiple of 8. The dither runs along it.
void resolve_palette(std::span<const LinearRgba16> lights, const ResolveParams& params,
                     Rgba* colors);

}  // namespace starwheel
