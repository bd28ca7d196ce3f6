#include "effects/nebula3d/nebula3d.h"

#include "effects/nebula3d/animation.h"

namespace starwheel {

Params Nebula3d::params() {
    const Params clouds = {
        {.key = "colors",
         .field = &colors,
         .range = {1, CloudFrame::most_colors},
         .help = "The gas, from its faint outskirts to the core.",
         .section = "Gas"},
        {.key = "brightness",
         .field = &brightness,
         .range = {0, 16},
         .help = "Multiplies the light."},
        {.key = "density",
         .field = &density,
         .range = {0, 1},
         .help = "How much of the sky has gas."},
        {.key = "cloud_size",
         .field = &cloud_size,
         .range = {200, 3000},
         .unit = "px",
         .help = "The width of a large cloud, halfway to the far plane."},
        {.key = "roughness",
         .field = &roughness,
         .range = {0, 1},
         .help = "How much fine detail the clouds have."},
        {.key = "wisps",
         .field = &wisps,
         .range = {0, 2},
         .help = "How far they are drawn out into strands."},
        {.key = "band",
         .field = &band,
         .range = {0, 1},
         .help = "How closely the glow keeps to a band through the core; 0 fills the sky."},
        {.key = "band_angle",
         .field = &band_angle,
         .range = {-360, 360},
         .unit = "degrees",
         .help = "The slope of that band: 0 is level, 90 upright."},
        {.key = "core",
         .field = &core,
         .range = {0, 8},
         .help = "The strength of the light at the nebula's heart, which the dust faces.",
         .section = "Core"},
        {.key = "core_x",
         .field = &core_x,
         .range = {-1, 2},
         .help = "Where the core is: 0 is the left edge and 1 the right."},
        {.key = "core_y",
         .field = &core_y,
         .range = {-1, 2},
         .help = "Where the core is: 0 is the top edge and 1 the bottom."},
        {.key = "core_size",
         .field = &core_size,
         .range = {50, 3000},
         .unit = "px",
         .help = "How far its light reaches."},
        {.key = "dust",
         .field = &dust,
         .range = {0, 1},
         .help = "How much of the sky has dust, which hides what is behind it.",
         .section = "Dust"},
        {.key = "dust_color", .field = &dust_color, .help = "The colour of lit dust."},
        {.key = "rim",
         .field = &rim,
         .range = {0, 8},
         .help = "The brightness of the edges that face the core."},
        {.key = "rim_color", .field = &rim_color, .help = "Their colour."},
        {.key = "clear_zone",
         .field = &clear_zone,
         .range = {0, 1000},
         .unit = "px",
         .help =
             "Radius, at the far plane, of the lane through the dust that the camera flies down."},
    };
    return joined({clouds, flight.params()});
}

LoopInfo Nebula3d::loop_info(double loop_s) const {
    LoopInfo result{.has_gradients = true};
    const CameraPath path(flight, loop_s);
    path.describe(result);
    if (path.loop_mode() == LoopMode::lifetime && loop_s < 4)
        result.notes.emplace_back(
            "clouds this slow change shape to close the loop; a loop of 4 s or more is calmer");
    return result;
}

Cost Nebula3d::cost(const RenderContext& context) const {
    // A pixel takes as long as painting this many, and making the noise as long as the next.
    constexpr double per_pixel = 20;
    constexpr double noise_pixels = 6e7;
    constexpr double noise_bytes = 25e6;
    // Clouds that change shape are placed twice.
    const double placements =
        CameraPath(flight, context.loop_s).loop_mode() == LoopMode::lifetime ? 2 : 1;
    return {.pixels = per_pixel * placements * context.area() + noise_pixels,
            .bytes = noise_bytes + (1.5 + 0.75 * placements) * context.area()};
}

std::unique_ptr<Animation> Nebula3d::animate(const RenderContext& context) const {
    return std::make_unique<Nebula3dAnimation>(*this, context);
}

}  // namespace starwheel
