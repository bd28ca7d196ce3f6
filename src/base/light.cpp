#include "base/light.h"

#include <algorithm>
#include <cmath>

namespace starwheel {
namespace {

double before_roll_off(uint8_t level) {
    const double shown = light_unit * linear_from_srgb(level / 255.0);
    if (shown <= roll_off_knee) return shown;
    const double short_of_white = std::max(0.0, light_unit - shown);
    return roll_off_white - std::sqrt(short_of_white * 65536 / roll_off_steepness);
}

}  // namespace

LinearRgb light_of(Color color) {
    return {before_roll_off(color.red), before_roll_off(color.green), before_roll_off(color.blue)};
}

}  // namespace starwheel
