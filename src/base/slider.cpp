#include "base/slider.h"

#include <algorithm>
#include <cmath>

namespace starwheel {
namespace {

double compressed(double value, double knee) {
    return knee > 0 ? knee * std::asinh(value / knee) : value;
}

}  // namespace

double SliderScale::position_of(double value) const {
    const double start = compressed(range.least, knee);
    const double length = compressed(range.most, knee) - start;
    return length > 0 ? std::clamp((compressed(value, knee) - start) / length, 0.0, 1.0) : 0;
}

double SliderScale::value_at(double position) const {
    if (!(position > 0 && range.most > range.least)) return range.least;
    if (position >= 1) return range.most;
    const double start = compressed(range.least, knee);
    const double length = compressed(range.most, knee) - start;
    const double along = start + position * length;
    const double value = knee > 0 ? knee * std::sinh(along / knee) : along;
    // The last digit kept is worth at most a hundredth of the slider's length.
    const double step = length / 100 * (knee > 0 ? std::cosh(along / knee) : 1);
    const double power = std::floor(std::log10(is_whole ? std::max(step, 1.0) : step));
    const double unit = std::pow(10, std::abs(power));
    const double rounded =
        power < 0 ? std::round(value * unit) / unit : std::round(value / unit) * unit;
    // Adding 0 turns -0 into 0.
    return std::clamp(rounded + 0.0, range.least, range.most);
}

SliderScale slider_scale(const Param& param) {
    const double reach = std::max(-param.range.least, param.range.most);
    const bool is_linear = param.slider == SliderCurve::automatic
                               ? reach <= 3 || param.unit == "degrees"
                               : param.slider == SliderCurve::linear;
    // A loop may last a day, but most last seconds.
    const double most_knee = std::holds_alternative<Seconds*>(param.field) ? 2 : 100;
    return {param.range,
            is_linear ? 0 : std::clamp(reach / 100, std::min(0.05, reach / 50), most_knee),
            takes_whole_numbers(param)};
}

}  // namespace starwheel
