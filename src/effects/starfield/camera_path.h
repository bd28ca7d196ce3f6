#pragma once

#include <complex>

#include "effects/starfield/camera.h"
#include "effects/trail_smoothing.h"

namespace starwheel {

struct StarStyle;

// A place on a plane facing the camera: x to the right, y down.
using Point2 = std::complex<double>;

// The frame in the scene's pixels.
inline Point2 frame_size(const RenderContext& context) {
    return Point2(context.size.width, context.size.height) / context.scale();
}

// How the picture comes back to its start without any speed being changed.
enum class LoopMode {
    none,      // There is no loop, or the camera ends it as it began.
    depth,     // The world repeats in depth, once for each loop's travel.
    lifetime,  // That would show as strings of beads, so each star lives for one loop and fades.
};

// How many times smaller things look at a depth than at the far plane. That is the depth itself,
// except while the field of view is narrower than its widest.
struct Perspective {
    double gain = 1;
    double bias = 0;

    [[nodiscard]] double distance(double depth) const { return depth * gain + bias; }
};

// The camera, some time after it passed the world's origin. A star at (`place`, `depth`) is seen
// at `turn * (place + slide) / distance(depth - advance)`, in pixels from the vanishing point.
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

// A world cut evenly in depth. With `LoopMode::depth`, each loop's travel passes a whole number of
// slabs, and those belong to that loop's generation: they are seen from `pose(time - its start)`.
struct Slabs {
    double spacing = 0;
    int64_t per_loop = 0;  // Negative in backward flight, and 0 in the other modes.

    struct Identity {
        int64_t index;  // Within its generation.
        int64_t generation;
    };
    [[nodiscard]] Identity identify(int64_t slab) const;
};

// What a layer's own shape asks of the path.
struct WorldShape {
    int64_t rings = 0;
    bool is_tunnel = false;
    bool is_tile = false;
};

// The camera's path. Depths are fractions of the distance to the far plane.
class CameraPath {
public:
    // The camera must outlive it.
    CameraPath(const FlightCamera& camera, double loop_s, const WorldShape& world = {});

    [[nodiscard]] double near_plane() const { return near_plane_; }
    [[nodiscard]] LoopMode loop_mode() const { return loop_mode_; }
    [[nodiscard]] bool moves_in_depth() const { return !camera_.speed.is_still(); }
    // The same, if it does so now or did before its rates were changed.
    [[nodiscard]] bool moves_in_depth(const ChangedMotion& motion) const;
    [[nodiscard]] double advance(double time_s) const;
    [[nodiscard]] CameraPose pose(double time_s, const PoseOffset& offset = {}) const;
    // The pose that `motion` has led to from `held`, by `ago_s` before the present.
    [[nodiscard]] CameraPose moved(const CameraPose& held, const ChangedMotion& motion,
                                   double ago_s = 0, const PoseOffset& offset = {}) const;
    // Slabs about this far apart.
    [[nodiscard]] Slabs slabs(double spacing) const;
    // What keeps a trail free of corners, this share of the way along it.
    [[nodiscard]] PoseOffset smoothing(const TrailSpan& trail, double share,
                                       const ChangedMotion& motion) const;

    // One loop's drift if that is the camera's only motion, and otherwise 0.
    [[nodiscard]] double plain_drift() const { return plain_drift_; }

    // How far stars drift on screen while the camera closes on them by 1.
    [[nodiscard]] Point2 drift_per_depth(const ChangedMotion& motion) const;

    // Where sway and bend move the vanishing point of the stars at a depth, in pixels.
    [[nodiscard]] Point2 swerve(double time_s, double depth) const;
    // Before swerving and shifting, in the scene's pixels from the frame's top left corner.
    [[nodiscard]] Point2 vanishing_point(double time_s, const RenderContext& context) const;
    // How far shaking and live steering move the whole picture, trails and all.
    [[nodiscard]] Point2 shift(double time_s, const LiveInput& input) const;
    [[nodiscard]] Perspective perspective(double time_s) const;
    // The radius by which a depth is out of focus, in the scene's pixels.
    [[nodiscard]] double blur(double time_s, double depth) const;

    // Adds notes on what was fitted to the loop, unless the camera is another layer's.
    void describe(LoopInfo& loop_info) const;

    // Straight pieces that a trail ending at `time_s` needs to look curved and evenly lit.
    [[nodiscard]] int trail_pieces(const StarStyle& style, double time_s,
                                   const LiveInput& input) const;

private:
    [[nodiscard]] double drifted(double time_s) const;
    [[nodiscard]] double rolled(double from_s, double to_s) const;

    const FlightCamera& camera_;
    double loop_s_;
    bool is_tile_;
    double widest_fov_;  // When it was made. The camera's may since have been changed.
    double near_plane_;
    double sway_hz_;
    double sway_share_;
    LoopMode loop_mode_ = LoopMode::none;
    double plain_drift_ = 0;
};

}  // namespace starwheel
