#pragma once

#include "effects/effect.h"

namespace starwheel {

// The keys for flight and focus that every layer with depth has. `CameraPath` turns them into
// motion. If a layer names a `leader`, its scene has already copied that layer's values here.
struct FlightCamera {
    std::string leader;
    Rate speed = 0.25;
    Curve<double> fov = 90;
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;
    Rate drift = 0;
    double drift_angle = 180;
    Rate roll = 0;
    Curve<double> sway = 0;
    Curve<double> bend = 0;
    double sway_period = 8;
    Curve<double> shake = 0;
    double shake_rate = 6;

    Curve<double> focus = 1;
    Curve<double> aperture = 0;
    int64_t blades = 0;
    Curve<double> bokeh_rim = 0.3;

    bool can_drift = true;      // In a tunnel it cannot: it would leave the tube.
    bool only_follows = false;  // Its layer has none of these keys but `camera`.
    // What it takes to dim one star, in pixels of a `Cost`: by this layer, and by all on its
    // camera.
    double occlusion_cost = 0;
    double shared_occlusion_cost = 0;

    Params flight_params();
    Params focus_params();
    Params params() { return joined({flight_params(), focus_params()}); }
    [[nodiscard]] std::optional<ParamError> check() const;
    // Takes the other camera's values.
    void follow(const FlightCamera& other);
};

}  // namespace starwheel
