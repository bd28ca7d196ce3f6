#pragma once

#include <vector>

#include "effects/sky/planet.h"
#include "effects/sky/planet_surface.h"

namespace starwheel {

// With its air and its rings.
PaintedBox box_round(const Planet& planet);

// Paints a planet, its air and its rings, with their shadows on each other. Lengths are in its
// radii, on the axes of `SurfaceRun`.
class PlanetPainter {
public:
    enum Plane { pale, dark, air, coverage };
    static constexpr int strip_rows = 16;
    // The plane of air holds its light divided by this.
    static constexpr float air_range = 8;

    PlanetPainter(const Planet& planet, const RenderContext& context);

    void paint_strip(int top, const MapWindow& window, SkyMap& map) const;
    // Whether the planet may show on that part of a row, in the frame's pixels.
    [[nodiscard]] bool may_fill(float left, float right, float y) const;

private:
    using Planes = std::array<float, SkyMap::plane_count>;
    struct Vector {
        float x;
        float y;
        float z;

        [[nodiscard]] float dot(Vector other) const {
            return x * other.x + y * other.y + z * other.z;
        }
    };

    [[nodiscard]] Vector place_of(float x, float y) const;
    // The mean over that width.
    [[nodiscard]] float ring_density(float radius, float width) const;
    [[nodiscard]] Planes ground(const SurfaceRun& run, size_t i) const;
    [[nodiscard]] float air_light(Vector place) const;
    void add_rings(Vector place, Planes& planes) const;

    const Planet& planet_;
    float centre_x_;
    float centre_y_;
    float pixel_;
    float cosine_;
    float sine_;
    Vector pole_;
    Vector sun_;
    SurfaceLook surface_;
    std::vector<double> ring_sums_;  // Of the density, from the inner edge outward.
};

}  // namespace starwheel
