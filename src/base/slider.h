#pragma once

#include "base/param.h"

namespace starwheel {

// Maps a number to a slider's position, from 0 to 1, and back. Every editor uses it, so a parameter
// feels the same in each.
struct SliderScale {
    Range range;
    // The scale is about linear between -knee and knee, and logarithmic outside, so that a wide
    // range keeps its small values in reach. With 0 it is linear throughout.
    double knee = 0;
    bool is_whole = false;

    [[nodiscard]] double position_of(double value) const;
    // Rounded to the digits that a hand on a slider can mean.
    [[nodiscard]] double value_at(double position) const;
};

SliderScale slider_scale(const Param& param);

}  // namespace starwheel
