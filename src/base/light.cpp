#include "base/light.h"

namespace starwheel {

double light_at(double level) {
    const ToneKnot* from = tone_curve;
    while (from[1].level < level) ++from;
    const double share = (level - from->level) / (from[1].level - from->level);
    return from->light + share * (from[1].light - from->light);
}

LinearRgb light_of(Color color) {
    return {light_at(color.red), light_at(color.green), light_at(color.blue)};
}

}  // namespace starwheel
