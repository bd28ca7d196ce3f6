#include "effects/billboard/keys.h"

namespace starwheel {
namespace {

constexpr std::string_view anchor_names[] = {"world", "camera"};

}  // namespace

FlightCamera BillboardKeys::following_camera() {
    FlightCamera camera;
    camera.only_follows = true;
    return camera;
}

Params BillboardKeys::params() {
    return {
        {.key = "rotation",
         .field = &rotation,
         .range = {-3600, 3600},
         .unit = "degrees",
         .help = "Turns it clockwise round its middle.",
         .section = "In space"},
        {.key = "tilt",
         .field = &tilt,
         .range = {-85, 85},
         .unit = "degrees",
         .help = "Leans its top away, in perspective."},
        {.key = "camera",
         .field = &flight.leader,
         .help = "The name of a layer with depth, among whose stars and dust it then sits."},
        {.key = "depth",
         .field = &depth,
         .range = {-1, 100},
         .help = "With a camera: 0 is among the nearest stars and 1 the farthest. At 0.25 it has "
                 "its own size and place."},
        {.key = "anchor",
         .field = &anchor,
         .choices = anchor_names,
         .help = "With a camera: it starts at that depth and passes with the stars, or it travels "
                 "with the camera and keeps the depth."},
    };
}

bool BillboardKeys::in_use() const {
    return has_camera() || !is_always(rotation, 0) || !is_always(tilt, 0);
}

void BillboardKeys::describe(LoopInfo& loop_info) const {
    if (has_camera()) {
        loop_info.period_s = std::nullopt;
    } else if (!is_always(depth, billboard_home_depth)) {
        loop_info.notes.emplace_back("depth changes nothing until camera names a starfield layer");
    }
}

Params glow_params(Curve<double>& glow, double& size, Curve<Color>& color) {
    return {
        {.key = "glow",
         .field = &glow,
         .range = {0, 4},
         .help = "Brightness of a light behind it."},
        {.key = "glow_size",
         .field = &size,
         .range = {1, 300},
         .unit = "px",
         .help = "How far that light reaches."},
        {.key = "glow_color", .field = &color, .help = "That light's colour."},
    };
}

}  // namespace starwheel
