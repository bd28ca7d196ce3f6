#pragma once

#include <cstddef>

namespace starwheel {

// What a layer with depth hides of the other layers that share its camera. Any thread may ask,
// once that layer is planned.
class Occluder {
public:
    virtual ~Occluder() = default;
    // The share of light that reaches the camera from each of `count` points, which are in pixels
    // of the picture and depths of the flight. The arrays are aligned and padded to whole vectors.
    virtual void transmittance(const float* x, const float* y, const float* depth, size_t count,
                               float* shares) const = 0;
};

}  // namespace starwheel
