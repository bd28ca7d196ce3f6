#pragma once

#include "effects/starfield/camera.h"

// A billboard is a flat thing in space: a text or a picture that is turned, tilted or at a depth.
namespace starwheel {

// At this depth, a billboard has the size and the place that it would have without a camera.
inline constexpr double billboard_home_depth = 0.25;

enum class Anchor { world, camera };

// The keys that place a billboard, beside its layer's own centre and scale.
struct BillboardKeys {
    Curve<double> rotation = 0;
    Curve<double> tilt = 0;
    Curve<double> depth = billboard_home_depth;
    Choice anchor;
    FlightCamera flight = following_camera();
    // In a scene that follows a sound: the loop that it has without one. The picture as a whole
    // never repeats, but the billboard still passes once in this time.
    double replay_s = 0;

    // The time from one pass to the next, or 0 if there is only one.
    [[nodiscard]] double period_in(double loop_s) const { return loop_s > 0 ? loop_s : replay_s; }
    Params params();
    [[nodiscard]] bool has_camera() const { return !flight.leader.empty(); }
    // As `Effect::camera`.
    [[nodiscard]] const FlightCamera* camera() const { return has_camera() ? &flight : nullptr; }
    FlightCamera* camera() { return has_camera() ? &flight : nullptr; }
    // Otherwise the layer lies flat and square in the frame.
    [[nodiscard]] bool in_use() const;
    void describe(LoopInfo& loop_info) const;

private:
    static FlightCamera following_camera();
};

// The keys of a light behind a text or a picture.
Params glow_params(Curve<double>& glow, double& size, Curve<Color>& color);

inline bool is_always(const Curve<double>& curve, double value) {
    return curve.is_constant() && curve.most() == value;
}

}  // namespace starwheel
