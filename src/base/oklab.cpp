#include "base/oklab.h"

#include <cmath>
#include <numbers>

namespace starwheel {
namespace {

using Matrix3 = std::array<std::array<double, 3>, 3>;

constexpr Matrix3 cones_from_rgb = {{{0.4122214708, 0.5363325363, 0.0514459929},
                                     {0.2119034982, 0.6806995451, 0.1073969566},
                                     {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr Matrix3 lab_from_cones = {{{0.2104542553, 0.7936177850, -0.0040720468},
                                     {1.9779984951, -2.4285922050, 0.4505937099},
                                     {0.0259040371, 0.7827717662, -0.8086757660}}};
constexpr Matrix3 cones_from_lab = {{{1, 0.3963377774, 0.2158037573},
                                     {1, -0.1055613458, -0.0638541728},
                                     {1, -0.0894841775, -1.2914855480}}};
constexpr Matrix3 rgb_from_cones = {{{4.0767416621, -3.3077115913, 0.2309699292},
                                     {-1.2684380046, 2.6097574011, -0.3413193965},
                                     {-0.0041960863, -0.7034186147, 1.7076147010}}};
constexpr double radians_per_degree = std::numbers::pi / 180;

std::array<double, 3> product(const Matrix3& matrix, const std::array<double, 3>& in) {
    std::array<double, 3> out{};
    for (size_t i = 0; i < out.size(); ++i)
        out[i] = matrix[i][0] * in[0] + matrix[i][1] * in[1] + matrix[i][2] * in[2];
    return out;
}

}  // namespace

Oklch to_oklch(Color color) {
    auto cones = product(cones_from_rgb, to_linear(color));
    for (double& cone : cones) cone = std::cbrt(cone);
    const auto [lightness, a, b] = product(lab_from_cones, cones);
    return {lightness, std::hypot(a, b),
            std::fmod(std::atan2(b, a) / radians_per_degree + 360, 360)};
}

LinearRgb to_linear(const Oklch& color) {
    const double angle = color.hue * radians_per_degree;
    auto cones = product(cones_from_lab, {color.lightness, color.chroma * std::cos(angle),
                                          color.chroma * std::sin(angle)});
    for (double& cone : cones) cone = cone * cone * cone;
    return product(rgb_from_cones, cones);
}

}  // namespace starwheel
