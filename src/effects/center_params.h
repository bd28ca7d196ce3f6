#pragma once

#include "base/param.h"

namespace starwheel {

// The rows of a layer that has its middle somewhere in the frame.
inline Params center_params(Curve<double>& center_x, Curve<double>& center_y) {
    return {
        {.key = "center_x",
         .field = &center_x,
         .range = {-2, 3},
         .help = "Its middle: 0 is the left edge and 1 the right."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 3},
         .help = "Its middle: 0 is the top edge and 1 the bottom."},
    };
}

}  // namespace starwheel
