#pragma once

#include "effects/billboard/keys.h"
#include "effects/billboard/pose.h"

namespace starwheel {

// Where a billboard is at each time. In a loop, one that stands among the stars passes once.
class BillboardPath {
public:
    // The keys must outlive it.
    BillboardPath(const BillboardKeys& keys, const RenderContext& context);

    // `center` and `scale` are what it has at the home depth. Out of sight, it has no pose.
    [[nodiscard]] std::optional<BillboardPose> pose(double time_s, Point2 center, double scale,
                                                    const LiveInput& input) const;
    // In the camera's flight, if it has a camera and is in sight.
    [[nodiscard]] std::optional<double> flight_depth(double time_s) const;
    // About the most that depth and tilt ever enlarge it.
    [[nodiscard]] double most_zoom() const;

private:
    void choose_pass();
    // The time within its pass, which begins at `pass_start_s_` and lasts a loop.
    [[nodiscard]] double pass_time(double time_s) const;
    // What turns a time within a pass into the camera's time. A camera that loops needs nothing.
    [[nodiscard]] double camera_offset(double time_s, double pass_s) const;
    // These depths are in the units of the key.
    [[nodiscard]] double depth_at(double time_s, double pass_s) const;
    [[nodiscard]] double opacity_at_depth(double depth) const;
    [[nodiscard]] double in_flight(double depth) const;

    const BillboardKeys& keys_;
    RenderContext context_;
    CameraPath camera_;
    bool is_in_world_;
    double nearest_depth_;
    double period_s_;
    double pass_start_s_ = 0;
    double start_travel_ = 0;  // How far the camera flies from time 0 to `pass_start_s_`.
    double home_s_ = 0;        // The time within a pass at which it has the home depth.
    bool fades_between_passes_ = false;
};

}  // namespace starwheel
