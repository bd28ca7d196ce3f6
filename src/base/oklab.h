// Björn Ottosson's OKLab, in polar form: a space in which hue and lightness are as the eye sees
// them.
#pragma once

#include "base/srgb.h"

namespace starwheel {

struct Oklch {
    double lightness = 0;  // From 0 to 1.
    double chroma = 0;     // Up to about 0.32 in sRGB.
    double hue = 0;        // Degrees from 0 to 360: 29 is red, 110 yellow and 264 blue.
};

Oklch to_oklch(Color color);
// A channel is below 0 or above 1 for a colour that sRGB does not have.
LinearRgb to_linear(const Oklch& color);

}  // namespace starwheel
