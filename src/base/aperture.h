#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace starwheel {

// The opening of a lens, whose shape a light takes when it is out of focus. It is a circle, or a
// polygon with slightly curved sides and the same area.
struct Aperture {
    static constexpr int most_blades = 12;
    // How much of the circle is mixed into the polygon.
    static constexpr float roundness = 0.25F;

    int blades = 0;  // 0 is round.
    float rim = 0;   // How much brighter the edge is than the middle, from 0 to 1.
    // The outward direction of each side, scaled so that the edge is at a `distance` of 1.
    std::array<float, most_blades> normal_x = {};
    std::array<float, most_blades> normal_y = {};
    float radial = 1;
    float reach = 1;  // Of the corners.

    Aperture() = default;
    Aperture(int blade_count, float rim_strength) : blades(blade_count), rim(rim_strength) {
        if (blades == 0) return;
        constexpr double pi = std::numbers::pi;
        const auto distance_at = [](double angle) {
            return std::lerp(std::cos(angle), 1.0, double{roundness});
        };
        constexpr int steps = 16;
        double area = 0;
        for (int i = 0; i < steps; ++i)
            area += std::pow(distance_at((i + 0.5) / steps * pi / blades), -2) / steps;
        const double scale = std::sqrt(area);
        for (size_t i = 0; i < static_cast<size_t>(blades); ++i) {
            // A tilt keeps every side off the rows and columns of pixels.
            const double angle = 1.35 + 2 * pi * static_cast<double>(i) / blades;
            normal_x[i] = static_cast<float>(scale * (1 - roundness) * std::cos(angle));
            normal_y[i] = static_cast<float>(scale * (1 - roundness) * std::sin(angle));
        }
        radial = static_cast<float>(scale * roundness);
        reach = static_cast<float>(1 / (scale * distance_at(pi / blades)));
    }

    // From the middle, in units that put the edge of an aperture of radius r at r.
    [[nodiscard]] float distance(float x, float y) const {
        float side = 0;
        for (size_t i = 0; i < static_cast<size_t>(blades); ++i)
            side = std::max(side, x * normal_x[i] + y * normal_y[i]);
        return side + radial * std::sqrt(x * x + y * y);
    }
};

}  // namespace starwheel
