#pragma once

#include <complex>

#include "effects/starfield/starfield.h"
#include "effects/trail_smoothing.h"

namespace starwheel {

// A place on a plane facing the camera: x to the right, y down.
using Point2 = std::complex<double>;

// How the picture comes back to its start without any speed being changed.
enum class LoopMode {
    none,      // There is no loop, or the camera ends it as it began.
    depth,     // The world repeats in depth, once for each loop's travel.
    lifetime,  // That would show as strings of beads, so each star lives for one loop and fades.
};

// The camera, some time after it passed the world's origin. A star at (`place`, `depth`) is seen
// at `turn * (place + slide) / (depth - advance)`, in pixels from the vanishing point.
struct CameraPose {
    double advance;
    Point2 slide;
    Point2 turn;
};

// Added to the integrals of speed, roll and drift.
struct PoseOffset {
    double depths = 0;
    double degrees = 0;
    double drift = 0;
};

// The camera's path. Depths are fractions of the distance to the far plane.
class CameraPath {
public:
    CameraPath(const Starfield& field, double loop_s);

    [[nodiscard]] double near_plane() const { return near_plane_; }
    [[nodiscard]] LoopMode loop_mode() const { return loop_mode_; }
    [[nodiscard]] bool moves_in_depth() const { return !field_.speed.is_still(); }
    [[nodiscard]] double advance(double time_s) const;
    [[nodiscard]] CameraPose pose(double time_s, const PoseOffset& offset = {}) const;
    // What keeps a trail free of corners, this share of the way along it.
    [[nodiscard]] PoseOffset smoothing(const TrailSpan& trail, double share) const;

    // One loop's drift if that is the camera's only motion, and otherwise 0.
    [[nodiscard]] double plain_drift() const { return plain_drift_; }

    // How far stars drift on screen while the camera closes on them by 1.
    [[nodiscard]] Point2 drift_per_depth() const;

    // Where sway and bend move the vanishing point of the stars at a depth, in pixels.
    [[nodiscard]] Point2 swerve(double time_s, double depth) const;
    [[nodiscard]] double sway_hz() const { return sway_hz_; }
    [[nodiscard]] double sway_share() const { return sway_share_; }

    // Straight pieces that a trail ending at `time_s` needs to look curved and evenly lit.
    [[nodiscard]] int trail_pieces(double time_s, const LiveInput& input) const;

private:
    [[nodiscard]] double drifted(double time_s) const;
    [[nodiscard]] double rolled(double from_s, double to_s) const;

    const Starfield& field_;
    double near_plane_;
    double sway_hz_;
    double sway_share_;
    LoopMode loop_mode_ = LoopMode::none;
    double plain_drift_ = 0;
};

}  // namespace starwheel
