#include "effects/starfield/cell_layout.h"

#include <numbers>

namespace starwheel {
namespace {

// The mean of `measure` over the depths that hold stars.
template <class Measure>
double mean_over_depth(const Starfield& field, const CameraPath& camera, const Measure& measure) {
    const bool fixed_planes = field.rings > 0 && !camera.moves_in_depth();
    const int samples = fixed_planes ? static_cast<int>(field.rings) : 64;
    double sum = 0;
    for (int i = 0; i < samples; ++i) {
        sum += measure(std::lerp(camera.near_plane(), 1.0, (i + 0.5) / samples));
    }
    return sum / samples;
}

double share_of_tube_on_screen(const Starfield& field, const CameraPath& camera,
                               const RenderContext& context) {
    const Point2 frame = frame_size(context);
    const Point2 centre = camera.vanishing_point(0, context);
    constexpr int samples = 128;
    std::array<Point2, samples> wall;
    for (size_t i = 0; i < wall.size(); ++i) {
        const auto turn = static_cast<double>(i);
        const double stray = field.tunnel_wall * (2 * std::fmod(turn * std::numbers::phi, 1) - 1);
        wall[i] = std::polar(field.tunnel * camera.near_plane() * (1 + stray),
                             2 * std::numbers::pi * turn / samples);
    }
    return mean_over_depth(field, camera, [&](double depth) {
        const auto inside = std::count_if(wall.begin(), wall.end(), [&](Point2 place) {
            const Point2 at = centre + place / depth;
            return at.real() >= 0 && at.real() < frame.real() && at.imag() >= 0 &&
                   at.imag() < frame.imag();
        });
        return static_cast<double>(inside) / samples;
    });
}

}  // namespace

CellLayout::CellLayout(const Starfield& field, const CameraPath& camera,
                       const RenderContext& context, double count) {
    const double depth = 1 - camera.near_plane();
    // Thin slabs waste few cells outside the view, but each one has a cost. Many overlaid grids
    // also leave no trace of a grid.
    const double slab_count = field.rings > 0 ? static_cast<double>(field.rings)
                                              : std::clamp(std::round(std::cbrt(count)), 6.0, 64.0);
    slabs = camera.slabs(depth / slab_count);
    slab_thickness = field.rings > 0 ? 0 : slabs.spacing;
    slab_offset = camera.near_plane() + (slabs.spacing - slab_thickness) / 2;
    const double on_screen_per_slab = count * slabs.spacing / depth;
    if (count == 0) return;

    if (field.tunnel == 0) {
        const Point2 frame = frame_size(context);
        const double mean_area = frame.real() * frame.imag() *
                                 mean_over_depth(field, camera, [](double z) { return z * z; });
        cell_side = std::sqrt(mean_area / on_screen_per_slab);
        return;
    }
    // A tube that is nearly all out of sight must not ask for endless stars.
    const double stars =
        on_screen_per_slab / std::max(share_of_tube_on_screen(field, camera, context), 0.05);
    const double rows = std::ceil(stars / 4096);
    const bool rings = field.rings > 0 && stars >= 8;
    const double columns = rings ? std::round(stars / rows) : stars / rows;
    tube = {static_cast<float>(1 / columns), static_cast<float>(1 - field.tunnel_wall),
            static_cast<float>(2 * field.tunnel_wall / rows), rings};
    tube_radius = field.tunnel * camera.near_plane();
    tube_columns = static_cast<uint32_t>(std::ceil(columns));
    tube_rows = static_cast<uint32_t>(rows);
}

}  // namespace starwheel
