// Colours to and from linear light by the plain sRGB curve, without the roll-off of base/light.h.
#pragma once

#include "base/color.h"

namespace starwheel {

LinearRgb to_linear(Color color);
// 1 gives 255.
double level_from_linear(double linear);
// The nearest colour.
Color to_color(const LinearRgb& linear);

}  // namespace starwheel
