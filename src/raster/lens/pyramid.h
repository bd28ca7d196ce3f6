#pragma once

#include <span>
#include <vector>

#include "raster/lens/plane.h"

namespace starwheel {

// Blurs a plane at many widths at once: level k is about 0.8 x 2^k samples wide (one deviation).
class BlurPyramid {
public:
    enum class Axes { both, horizontal };

    BlurPyramid(Size size, Axes axes) : axes_(axes), row_({size.width, 1}) {
        levels_.emplace_back(size);
    }

    [[nodiscard]] FloatPlane& base() { return levels_.front(); }
    [[nodiscard]] const FloatPlane& base() const { return levels_.front(); }

    // Replaces the base with the sum of its levels, each times its weight.
    void blur(std::span<const float> weights);
    // Blurs the base a little, on both axes: by a variance of half a sample squared.
    void soften();

private:
    Axes axes_;
    std::vector<FloatPlane> levels_;
    FloatPlane row_;
    FloatPlane spare_;
};

}  // namespace starwheel
