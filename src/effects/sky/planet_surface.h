#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace starwheel {

// The ground under a run of a planet's pixels.
struct SurfaceRun {
    static constexpr size_t length = 64;
    using Values = std::array<float, length>;

    // A point of the unit sphere, with its equator along x, y up and z toward the viewer.
    Values x;
    Values y;
    Values z;
    Values latitude;  // Its sine.

    // Noise with a mean of 0 and a deviation near 1.
    Values tone;
    Values grain;
    Values slope;  // How much the ground faces the sun, beyond the sphere itself.
};

struct SurfaceLook {
    uint64_t seed;
    float pixel;  // In radii.
    float bands;
    float sun_x;  // The sun's direction across the picture.
    float sun_y;
};

// Fills in the noise from the points.
void find_surface(const SurfaceLook& look, SurfaceRun& run);

}  // namespace starwheel
