#include "effects/galaxy/galaxy.h"

#include "effects/center_params.h"
#include "effects/galaxy/animation.h"

namespace starwheel {

Params Galaxy::params() {
    const Params first = {
        {.key = "radius",
         .field = &radius,
         .range = {20, 4000},
         .unit = "px",
         .help = "How far its faintest light reaches.",
         .section = "View"},
    };
    const Params last = {
        {.key = "tilt",
         .field = &tilt,
         .range = {0, 90},
         .unit = "degrees",
         .help = "0 shows it from above, and 90 from the edge."},
        {.key = "angle",
         .field = &angle,
         .range = {-360, 360},
         .unit = "degrees",
         .help = "How its long axis lies: 0 is level, and 45 rises to the right."},
        {.key = "speed",
         .field = &speed,
         .range = {-90, 90},
         .unit = "degrees/s",
         .help = "How fast its stars, dust and gas turn clockwise; negative mirrors it."},
        {.key = "arms",
         .field = &arms,
         .range = {1, 6},
         .help = "The number of main arms.",
         .section = "Shape"},
        {.key = "pitch",
         .field = &pitch,
         .range = {8, 40},
         .unit = "degrees",
         .help = "How open the arms are; a small pitch winds them tightly."},
        {.key = "branches",
         .field = &branches,
         .range = {0, 1},
         .help = "How strong the lesser arms between them are."},
        {.key = "bar",
         .field = &bar,
         .range = {0, 1},
         .help = "How long the straight bar through the bulge is."},
        {.key = "count",
         .field = &count,
         .range = {0, 2'000'000},
         .help = "Single stars, over the glow of the rest. More add fainter ones.",
         .is_count = true},
        {.key = "brightness",
         .field = &brightness,
         .range = {0, 16},
         .help = "Multiplies the light.",
         .section = "Light"},
        {.key = "bulge", .field = &bulge, .range = {0, 4}, .help = "How bright the bulge is."},
        {.key = "dust", .field = &dust, .range = {0, 3}, .help = "How dark the dust lanes are."},
        {.key = "gas",
         .field = &gas,
         .range = {0, 4},
         .help = "How bright the knots of gas are, where stars are born."},
        {.key = "star_brightness",
         .field = &star_brightness,
         .range = {0, 4},
         .help = "How bright the single stars are."},
        {.key = "color", .field = &color, .help = "The colour of the arms' young stars."},
        {.key = "bulge_color",
         .field = &bulge_color,
         .help = "The colour of the bulge's old stars."},
        {.key = "dust_color",
         .field = &dust_color,
         .help = "The colour of light that comes through thin dust."},
        {.key = "gas_color", .field = &gas_color, .help = "The colour of the knots."},
    };
    return joined({first, center_params(center_x, center_y), last});
}

Cost Galaxy::cost(const RenderContext& context) const {
    const double side = GalaxyAnimation::detail_side(*this, context);
    // In pixels' time, for a pixel, a star and, before the first frame, a texel.
    return {6 * context.area() + 60 * static_cast<double>(count) + 20 * side * side,
            side * side * sizeof(uint32_t)};
}

std::unique_ptr<Animation> Galaxy::animate(const RenderContext& context) const {
    return std::make_unique<GalaxyAnimation>(*this, context);
}

}  // namespace starwheel
