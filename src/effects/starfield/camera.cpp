#include "effects/starfield/camera.h"

namespace starwheel {

Params FlightCamera::flight_params() {
    return {
        {.key = "camera",
         .field = &leader,
         .help = "The name of a layer whose flight and focus this one shares, in place of its own.",
         .section = "Camera"},
        {.key = "speed",
         .field = &speed,
         .range = {-8, 8},
         .unit = "depths/s",
         .help = "How fast the camera flies through the field; negative flies backward."},
        {.key = "fov",
         .field = &fov,
         .range = {1, 150},
         .unit = "degrees",
         .help = "Field of view over the shorter side. Wide deepens the field, narrow flattens it. "
                 "As it changes, what is at the focus keeps its size."},
        {.key = "center_x",
         .field = &center_x,
         .range = {-2, 3},
         .help = "The vanishing point: 0 is the left edge and 1 the right."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 3},
         .help = "The vanishing point: 0 is the top edge and 1 the bottom."},
        {.key = "drift",
         .field = &drift,
         .range = {-4000, 4000},
         .unit = "px/s",
         .help = "Sideways speed of the farthest stars. Nearer ones pass faster."},
        {.key = "drift_angle",
         .field = &drift_angle,
         .range = {-360, 360},
         .unit = "degrees",
         .help = "Where the stars drift to: 0 is right, 90 up, 180 left, 270 down."},
        {.key = "roll",
         .field = &roll,
         .range = {-720, 720},
         .unit = "degrees/s",
         .help = "How fast the stars turn clockwise round the vanishing point."},
        {.key = "sway",
         .field = &sway,
         .range = {0, 1000},
         .unit = "px",
         .help = "How far steering swings the view, in a figure of eight."},
        {.key = "bend",
         .field = &bend,
         .range = {0, 1000},
         .unit = "px",
         .help = "How far the way ahead curves aside at the far plane, as it winds."},
        {.key = "sway_period",
         .field = &sway_period,
         .range = {0.5, 600},
         .unit = "s",
         .help = "The time of one sway or winding, fitted to the loop."},
        {.key = "shake",
         .field = &shake,
         .range = {0, 200},
         .unit = "px",
         .help = "How far the camera shakes."},
        {.key = "shake_rate",
         .field = &shake_rate,
         .range = {0.05, 20},
         .unit = "Hz",
         .help = "The quickest shake, fitted to the loop: 1 is a hand-held camera, 10 a rumble."},
    };
}

Params FlightCamera::focus_params() {
    return {
        {.key = "focus",
         .field = &focus,
         .range = {0, 1},
         .help = "The depth that is sharp: 0 is nearest and 1 farthest.",
         .section = "Focus"},
        {.key = "aperture",
         .field = &aperture,
         .range = {0, 400},
         .unit = "px",
         .help = "The radius of the blur at the depth farthest from the focus; 0 keeps all sharp."},
        {.key = "blades",
         .field = &blades,
         .range = {0, Aperture::most_blades},
         .help = "The number of sides of a blurred light, from 3; 0 is round."},
        {.key = "bokeh_rim",
         .field = &bokeh_rim,
         .range = {0, 1},
         .help = "How much brighter a blurred light is at its edge."},
    };
}

std::optional<ParamError> FlightCamera::check() const {
    if (blades == 1 || blades == 2)
        return ParamError{"blades", {"an aperture has at least 3 blades", "0 is round"}};
    return std::nullopt;
}

void FlightCamera::follow(const FlightCamera& other) {
    FlightCamera shared = other;
    shared.leader = leader;
    shared.can_drift = can_drift;
    shared.only_follows = only_follows;
    shared.occlusion_cost = occlusion_cost;
    if (!other.can_drift) shared.drift = 0;
    *this = std::move(shared);
}

}  // namespace starwheel
