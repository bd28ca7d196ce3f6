#pragma once

#include "base/param.h"
#include "base/primitives.h"

namespace starwheel {

enum class ColorBy { star, depth };

// How stars look, wherever an effect puts them.
struct StarStyle {
    Choice shape{static_cast<size_t>(Shape::disc)};
    Curve<double> star_size = 1.2;
    Curve<double> max_size = 24;
    Curve<double> brightness = 1;
    Curve<double> halo = 0.08;
    Curve<double> halo_size = 8;
    Curve<double> spikes = 0;
    Curve<double> trail = 0;
    Curve<double> trail_fade = 0.8;
    Curve<Colors> colors = Colors{{255, 255, 255}};
    Choice color_by{static_cast<size_t>(ColorBy::star)};
    double temperature = 6500;
    double temperature_spread = 0;

    Params params();
};

// Makes a style's brush. Tints run through the colours in order, so that an index may be drawn at
// random or follow the depth.
class Palette {
public:
    explicit Palette(const StarStyle& style);

    [[nodiscard]] Brush brush(double time_s, double scale) const;

private:
    const StarStyle& style_;
    std::vector<LinearRgb> black_bodies_;  // For each tint.
};

}  // namespace starwheel
