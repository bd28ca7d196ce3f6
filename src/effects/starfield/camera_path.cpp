#include "effects/starfield/camera_path.h"

#include <numbers>

#include "effects/cycle.h"

namespace starwheel {
namespace {

constexpr double tau = 2 * std::numbers::pi;
constexpr double radians_per_degree = tau / 360;

// The field lies behind the screen as behind a window, this many half-heights deep.
constexpr double field_thickness = 9;

// Copies of a star that are closer in depth than this share of the field show as beads.
constexpr double least_repeat = 1.0 / 3;

}  // namespace

CameraPath::CameraPath(const Starfield& field, double loop_s)
    : field_(field),
      near_plane_(1 / (1 + field_thickness * std::tan(field.fov * radians_per_degree / 2))),
      sway_hz_(snapped_hz(1 / field.sway_period, loop_s)),
      sway_share_(std::min(1.0, 1 / (field.sway_period * sway_hz_))) {
    const double depths = field.speed.integral(0, loop_s);
    const double degrees = field.roll.integral(0, loop_s);
    // Rings must keep roughly their spacing. A tunnel's all look alike, so any number may repeat.
    const bool rings_fit =
        field.rings == 0 || std::abs(depths) * static_cast<double>(field.rings) >= 0.75;
    if (rings_fit && (std::abs(depths) >= least_repeat || (field.rings > 0 && field.tunnel > 0))) {
        loop_mode_ = LoopMode::depth;
    } else if (depths != 0 || drifted(loop_s) != 0 || std::fmod(degrees, 360) != 0) {
        loop_mode_ = LoopMode::lifetime;
    }
    if (field.speed.is_still() && field.roll.is_still() && !field.tile)
        plain_drift_ = std::abs(drifted(loop_s));
}

double CameraPath::advance(double time_s) const {
    return field_.speed.integral(0, time_s) * (1 - near_plane_);
}

double CameraPath::drifted(double time_s) const {
    return field_.tunnel > 0 ? 0 : field_.drift.integral(0, time_s);
}

double CameraPath::rolled(double from_s, double to_s) const {
    return field_.roll.integral(from_s, to_s) * radians_per_degree;
}

PoseOffset CameraPath::smoothing(const TrailSpan& trail, double share) const {
    const bool drifts = field_.tunnel == 0 && !field_.drift.is_still();
    const bool swerves = field_.sway.most() > 0 || field_.bend.most() > 0;
    const bool motions[] = {moves_in_depth(), !field_.roll.is_still(), drifts, swerves};
    if (std::count(std::begin(motions), std::end(motions), true) < 2) return {};
    return {trail.smoothing(field_.speed, share), trail.smoothing(field_.roll, share),
            drifts ? trail.smoothing(field_.drift, share) : 0};
}

CameraPose CameraPath::pose(double time_s, const PoseOffset& offset) const {
    const double slid = drifted(time_s) + offset.drift;
    // A tile's cells must lie square to the frame.
    if (field_.tile)
        return {0, slid * std::polar(1.0, -field_.drift_angle * radians_per_degree), 1};
    // Drift keeps its direction on screen, so a rolling camera slides along an arc: this is its
    // chord. The world's x axis points the way of the drift.
    const double half = (rolled(0, time_s) + offset.degrees * radians_per_degree) / 2;
    const double chord = slid * (half == 0 ? 1 : std::sin(half) / half);
    return {advance(time_s) + offset.depths * (1 - near_plane_), chord * std::polar(1.0, -half),
            std::polar(1.0, 2 * half - field_.drift_angle * radians_per_degree)};
}

Point2 CameraPath::drift_per_depth() const {
    constexpr double out_of_sight = 1e6;
    const double closing = field_.speed.mean() * (1 - near_plane_);
    return pose(0).turn *
           (closing != 0 && field_.tunnel == 0
                ? std::clamp(field_.drift.mean() / closing, -out_of_sight, out_of_sight)
                : 0);
}

Point2 CameraPath::swerve(double time_s, double depth) const {
    const double sway = field_.sway.at(time_s) * sway_share_;
    const double bend = field_.bend.at(time_s) * sway_share_;
    const double phase = tau * phase_at(sway_hz_, time_s);
    Point2 offset;
    if (sway > 0) offset += sway * Point2(std::sin(phase), 0.4 * std::sin(2 * phase));
    if (bend > 0) {
        // The phase runs ahead with depth, so that each curve is seen coming.
        const double ahead = phase + 2.2 * depth;
        offset += bend * depth * Point2(std::sin(ahead), 0.6 * std::sin(2 * ahead + 0.9));
    }
    return offset;
}

int CameraPath::trail_pieces(double time_s, const LiveInput& input) const {
    const double trail_s = field_.style.trail_at(time_s);
    if (trail_s == 0) return 0;
    constexpr double most_depth = 0.1;
    constexpr double most_sway_cycles = 0.008;
    // By the fastest moment, so that trails keep their shape as a rate changes.
    const double span_s = trail_s * std::abs(input.pace);
    const double turn =
        field_.roll.fastest() * span_s * radians_per_degree + std::abs(input.turn_rate) * trail_s;
    const bool swerves = field_.sway.at(time_s) > 0 || field_.bend.at(time_s) > 0;
    const double pieces = std::max(
        {turn / most_turn_in_piece, field_.speed.fastest() * span_s / most_depth,
         swerves ? trail_s * sway_hz_ / most_sway_cycles : 0, field_.style.wander_pieces(span_s)});
    // The offset keeps round settings away from the step, where rounding would decide.
    return static_cast<int>(std::clamp<double>(std::ceil(pieces - 0.0137), 1, max_trail_pieces));
}

}  // namespace starwheel
