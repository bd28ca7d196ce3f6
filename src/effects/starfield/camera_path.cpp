#include "effects/starfield/camera_path.h"

#include <fmt/format.h>

#include <numbers>

#include "base/integer.h"
#include "effects/cycle.h"
#include "effects/star_style.h"

namespace starwheel {
namespace {

constexpr double tau = 2 * std::numbers::pi;
constexpr double radians_per_degree = tau / 360;

// The field lies behind the screen as behind a window, this many half-heights deep.
constexpr double field_thickness = 9;

// Copies of a star that are closer in depth than this share of the field show as beads.
constexpr double least_repeat = 1.0 / 3;

double near_plane_at(double fov) {
    return 1 / (1 + field_thickness * std::tan(fov * radians_per_degree / 2));
}

}  // namespace

Slabs::Identity Slabs::identify(int64_t slab) const {
    if (per_loop == 0) return {slab, 0};
    const int64_t count = std::abs(per_loop);
    const int64_t loops = floor_divide(slab, count);
    return {slab - loops * count, per_loop < 0 ? -loops : loops};
}

CameraPath::CameraPath(const FlightCamera& camera, double loop_s, const WorldShape& world)
    : camera_(camera),
      loop_s_(loop_s),
      is_tile_(world.is_tile),
      widest_fov_(camera.fov.most()),
      near_plane_(near_plane_at(widest_fov_)),
      sway_hz_(snapped_hz(1 / camera.sway_period, loop_s)),
      sway_share_(std::min(1.0, 1 / (camera.sway_period * sway_hz_))) {
    const double depths = camera.speed.integral(0, loop_s);
    const double degrees = camera.roll.integral(0, loop_s);
    // Rings must keep roughly their spacing. A tunnel's all look alike, so any number may repeat.
    const bool rings_fit =
        world.rings == 0 || std::abs(depths) * static_cast<double>(world.rings) >= 0.75;
    if (rings_fit && (std::abs(depths) >= least_repeat || (world.rings > 0 && world.is_tunnel))) {
        loop_mode_ = LoopMode::depth;
    } else if (depths != 0 || drifted(loop_s) != 0 || std::fmod(degrees, 360) != 0) {
        loop_mode_ = LoopMode::lifetime;
    }
    if (camera.speed.is_still() && camera.roll.is_still() && !is_tile_)
        plain_drift_ = std::abs(drifted(loop_s));
}

bool CameraPath::moves_in_depth(const ChangedMotion& motion) const {
    return moves_in_depth() || !motion.current(camera_.speed).is_still() ||
           motion.travel(camera_.speed) != 0;
}

double CameraPath::advance(double time_s) const {
    return camera_.speed.integral(0, time_s) * (1 - near_plane_);
}

Slabs CameraPath::slabs(double spacing) const {
    if (loop_mode_ != LoopMode::depth) return {spacing};
    const double travel = advance(loop_s_);
    const double whole = std::max(1.0, std::round(std::abs(travel) / spacing));
    return {std::abs(travel) / whole, static_cast<int64_t>(std::copysign(whole, travel))};
}

double CameraPath::drifted(double time_s) const {
    return camera_.can_drift ? camera_.drift.integral(0, time_s) : 0;
}

double CameraPath::rolled(double from_s, double to_s) const {
    return camera_.roll.integral(from_s, to_s) * radians_per_degree;
}

PoseOffset CameraPath::smoothing(const TrailSpan& trail, double share,
                                 const ChangedMotion& motion) const {
    const Rate& speed = motion.current(camera_.speed);
    const Rate& roll = motion.current(camera_.roll);
    const Rate& drift = motion.current(camera_.drift);
    const bool drifts = camera_.can_drift && !drift.is_still();
    const bool swerves = camera_.sway.most() > 0 || camera_.bend.most() > 0;
    const bool motions[] = {!speed.is_still(), !roll.is_still(), drifts, swerves};
    if (std::count(std::begin(motions), std::end(motions), true) < 2) return {};
    return {trail.smoothing(speed, share), trail.smoothing(roll, share),
            drifts ? trail.smoothing(drift, share) : 0};
}

CameraPose CameraPath::pose(double time_s, const PoseOffset& offset) const {
    const double slid = drifted(time_s) + offset.drift;
    // A tile's cells must lie square to the frame.
    if (is_tile_) return {0, slid * std::polar(1.0, -camera_.drift_angle * radians_per_degree), 1};
    // Drift keeps its direction on screen, so a rolling camera slides along an arc: this is its
    // chord. The world's x axis points the way of the drift.
    const double half = (rolled(0, time_s) + offset.degrees * radians_per_degree) / 2;
    const double chord = slid * (half == 0 ? 1 : std::sin(half) / half);
    return {advance(time_s) + offset.depths * (1 - near_plane_), chord * std::polar(1.0, -half),
            std::polar(1.0, 2 * half - camera_.drift_angle * radians_per_degree)};
}

CameraPose CameraPath::moved(const CameraPose& held, const ChangedMotion& motion, double ago_s,
                             const PoseOffset& offset) const {
    if (!motion.is_changed()) return held;
    const double depths = motion.travel(camera_.speed, ago_s) + offset.depths;
    const double degrees = motion.travel(camera_.roll, ago_s) + offset.degrees;
    const Point2 roll = std::polar(1.0, degrees * radians_per_degree);
    const Point2 slide =
        (motion.history->slide(motion.now_s, ago_s) + offset.drift * std::conj(roll)) *
        std::polar(1.0, -camera_.drift_angle * radians_per_degree);
    return {held.advance + depths * (1 - near_plane_), held.slide + std::conj(held.turn) * slide,
            held.turn * roll};
}

Point2 CameraPath::drift_per_depth(const ChangedMotion& motion) const {
    constexpr double out_of_sight = 1e6;
    const double closing = motion.current(camera_.speed).mean() * (1 - near_plane_);
    return pose(0).turn * (closing != 0 && camera_.can_drift
                               ? std::clamp(motion.current(camera_.drift).mean() / closing,
                                            -out_of_sight, out_of_sight)
                               : 0);
}

Point2 CameraPath::swerve(double time_s, double depth) const {
    const double sway = camera_.sway.at(time_s) * sway_share_;
    const double bend = camera_.bend.at(time_s) * sway_share_;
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

Point2 CameraPath::vanishing_point(double time_s, const RenderContext& context) const {
    const Point2 frame = frame_size(context);
    return {camera_.center_x.at(time_s) * frame.real(), camera_.center_y.at(time_s) * frame.imag()};
}

Point2 CameraPath::shift(double time_s, const LiveInput& input) const {
    const double shake = camera_.shake.at(time_s);
    if (shake == 0) return input.shift;
    // Four swings in different directions, whose rates share no rhythm.
    const CyclePhases phases = cycle_phases(camera_.shake_rate, loop_s_, time_s);
    Point2 sum;
    for (size_t i = 0; i < phases.size(); ++i) {
        const auto index = static_cast<double>(i);
        sum += std::polar(0.28 + 0.04 * index, 1 + 2.2 * index) *
               std::sin(tau * phases[i] + index * index);
    }
    return input.shift + shake * sum;
}

Perspective CameraPath::perspective(double time_s) const {
    if (camera_.fov.is_constant() && camera_.fov.most() == widest_fov_) return {};
    // The camera backs away as it zooms in, so that the depth in focus keeps its size.
    const double flatness = (1 - near_plane_at(camera_.fov.at(time_s))) / (1 - near_plane_);
    const double held = std::lerp(near_plane_, 1.0, camera_.focus.at(time_s));
    const double scale = held / std::lerp(1.0, held, flatness);
    return {flatness * scale, (1 - flatness) * scale};
}

double CameraPath::blur(double time_s, double depth) const {
    const double focus = camera_.focus.at(time_s);
    const double farness = std::clamp((depth - near_plane_) / (1 - near_plane_), 0.0, 1.0);
    return camera_.aperture.at(time_s) * std::abs(farness - focus) / std::max(focus, 1 - focus);
}

void CameraPath::describe(LoopInfo& loop_info) const {
    if (!camera_.leader.empty()) return;
    if ((camera_.sway.most() > 0 || camera_.bend.most() > 0) &&
        was_fitted(1 / camera_.sway_period, sway_hz_)) {
        std::string note = fmt::format("sway_period is {:.3g} s, to fit the loop", 1 / sway_hz_);
        if (sway_share_ < 1) {
            note += fmt::format("; sway and bend shrink to {:.0f}% to keep their speed",
                                100 * sway_share_);
        }
        loop_info.notes.push_back(note);
    }
    const double shake_hz = snapped_hz(camera_.shake_rate, loop_s_);
    if (camera_.shake.most() > 0 && was_fitted(camera_.shake_rate, shake_hz))
        loop_info.notes.push_back(
            fmt::format("shake_rate is {:.3g} Hz, to fit the loop", shake_hz));
}

int CameraPath::trail_pieces(const StarStyle& style, double time_s, const LiveInput& input) const {
    const double trail_s = style.trail_at(time_s);
    if (trail_s == 0) return 0;
    constexpr double most_depth = 0.1;
    constexpr double most_sway_cycles = 0.008;
    // By the fastest moment, so that trails keep their shape as a rate changes.
    const double span_s = trail_s * std::abs(input.pace);
    const double turn = input.motion.current(camera_.roll).fastest() * span_s * radians_per_degree +
                        std::abs(input.turn_rate) * trail_s;
    const bool swerves = camera_.sway.at(time_s) > 0 || camera_.bend.at(time_s) > 0;
    const double pieces = std::max(
        {turn / most_turn_in_piece,
         input.motion.current(camera_.speed).fastest() * span_s / most_depth,
         swerves ? trail_s * sway_hz_ / most_sway_cycles : 0, style.wander_pieces(span_s)});
    // The offset keeps round settings away from the step, where rounding would decide.
    return static_cast<int>(std::clamp<double>(std::ceil(pieces - 0.0137), 1, max_trail_pieces));
}

}  // namespace starwheel
