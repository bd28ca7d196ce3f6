#pragma once

#include "base/image.h"
#include "base/light.h"
#include "raster/band.h"

namespace starwheel {

// How light becomes pixels.
struct Finish {
    Light background;
    bool dither = false;
    bool transparent = false;

    bool operator==(const Finish&) const = default;
};

// Writes the band's light to its rows of the image, and leaves the band dark. `shown` says where
// those rows differ from the background, and is brought up to date.
void resolve(Band& band, const Finish& finish, Image& image, Damage& shown);

// The same for a palette, whose length is a multiple of 8. The dither runs along it.
void resolve_palette(std::span<const Light> lights, const Finish& finish, Rgba* colors);

}  // namespace starwheel
