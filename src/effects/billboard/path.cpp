#include "effects/billboard/path.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "effects/cycle.h"
#include "effects/rate_search.h"

namespace starwheel {
namespace {

// It fades in behind the farthest stars, and has faded out once it is this many times its size.
constexpr double farthest_billboard_depth = 1.25;
constexpr double most_billboard_zoom = 12;

double eased_share(double share) {
    share = std::clamp(share, 0.0, 1.0);
    return share * share * (3 - 2 * share);
}

}  // namespace

BillboardPath::BillboardPath(const BillboardKeys& keys, const RenderContext& context)
    : keys_(keys),
      context_(context),
      camera_(keys.flight, context.loop_s),
      is_in_world_(keys.has_camera() && keys.anchor.as<Anchor>() == Anchor::world),
      // In a narrow view it would grow that large only long after the stars round it had gone.
      nearest_depth_(
          std::max((in_flight(billboard_home_depth) / most_billboard_zoom - camera_.near_plane()) /
                       (1 - camera_.near_plane()),
                   -0.5)),
      period_s_(keys.period_in(context.loop_s)) {
    if (!is_in_world_) return;
    home_s_ =
        time_of_integral(keys.flight.speed, keys.depth.at(0) - billboard_home_depth).value_or(0);
    if (period_s_ > 0) {
        choose_pass();
        home_s_ = std::clamp(home_s_, pass_start_s_, pass_start_s_ + period_s_);
    }
}

// A pass begins and ends out of sight if the camera flies far enough in a loop. Otherwise it is
// the stretch round the starting depth, and fades at its ends.
void BillboardPath::choose_pass() {
    const double travel = keys_.flight.speed.integral(0, period_s_);
    const double length = std::abs(travel);
    const double spare = farthest_billboard_depth - nearest_depth_ - length;
    const double depth = keys_.depth.at(0);
    const double lowest =
        nearest_depth_ +
        (spare > 0 ? std::clamp(depth - length / 2 - nearest_depth_, 0.0, spare) : spare / 2);
    const double first = travel > 0 ? lowest + length : lowest;
    const std::optional<double> start_s =
        travel != 0 ? time_of_integral(keys_.flight.speed, depth - first) : std::nullopt;
    pass_start_s_ = start_s.value_or(-period_s_ / 2);
    start_travel_ = keys_.flight.speed.integral(0, pass_start_s_);
    const auto is_seen = [&](double pass_s) {
        return opacity_at_depth(depth_at(period_s_ * phase_at(1 / period_s_, pass_s), pass_s)) > 0;
    };
    // A sound makes each pass another length, so any may end in sight.
    const Track& pace = keys_.flight.speed.curve().track();
    const bool follows_sound = pace.envelope || pace.beats;
    fades_between_passes_ =
        follows_sound || (CameraPath(keys_.flight, period_s_).loop_mode() != LoopMode::none &&
                          (is_seen(pass_start_s_) || is_seen(pass_start_s_ + period_s_)));
}

double BillboardPath::pass_time(double time_s) const {
    if (period_s_ == 0) return time_s;
    return time_s - period_s_ * std::floor((time_s - pass_start_s_) / period_s_);
}

double BillboardPath::camera_offset(double time_s, double pass_s) const {
    return keys_.replay_s > 0 ? time_s - pass_s : 0;
}

double BillboardPath::depth_at(double time_s, double pass_s) const {
    if (!is_in_world_) return keys_.depth.at(time_s);
    const double offset_s = camera_offset(time_s, pass_s);
    return keys_.depth.at(time_s) - start_travel_ -
           keys_.flight.speed.integral(offset_s + pass_start_s_, offset_s + pass_s);
}

double BillboardPath::opacity_at_depth(double depth) const {
    return eased_share((farthest_billboard_depth - depth) / (farthest_billboard_depth - 1)) *
           eased_share(2 * (1 - depth / nearest_depth_));
}

double BillboardPath::in_flight(double depth) const {
    return std::lerp(camera_.near_plane(), 1.0, depth);
}

std::optional<double> BillboardPath::flight_depth(double time_s) const {
    if (!keys_.has_camera()) return std::nullopt;
    const double depth = depth_at(time_s, pass_time(time_s));
    return opacity_at_depth(depth) > 0 ? std::optional(in_flight(depth)) : std::nullopt;
}

std::optional<BillboardPose> BillboardPath::pose(double time_s, Point2 center, double scale,
                                                 const LiveInput& input) const {
    constexpr double least_scale = 1e-5;
    if (scale < least_scale) return std::nullopt;
    BillboardPose pose{.pivot = center,
                       .turn = std::polar(1.0, keys_.rotation.at(time_s) * std::numbers::pi / 180),
                       .scale = scale};
    pose.set_tilt(keys_.tilt.at(time_s), context_.size);
    if (!keys_.has_camera()) return pose;

    const double pass_s = pass_time(time_s);
    const double depth = depth_at(time_s, pass_s);
    pose.opacity = opacity_at_depth(depth);
    if (fades_between_passes_) {
        const double age_s = pass_s - pass_start_s_;
        pose.opacity *=
            eased_share(std::min(age_s, period_s_ - age_s) / std::min(period_s_ / 8, 1.5));
    }
    if (pose.opacity == 0) return std::nullopt;
    pose.depth = in_flight(depth);

    // As for a star, in the scene's pixels.
    const double home = in_flight(billboard_home_depth);
    const double distance = camera_.perspective(time_s).distance(pose.depth);
    Point2 place = (center / context_.scale() - camera_.vanishing_point(0, context_)) * home;
    pose.turn *= home / distance;
    if (is_in_world_) {
        const double offset_s = camera_offset(time_s, pass_s);
        const CameraPose now = camera_.pose(offset_s + pass_s);
        const CameraPose at_home = camera_.pose(offset_s + home_s_);
        const Point2 turn = now.turn * input.rotation(0);
        place = turn * (place / at_home.turn + now.slide - at_home.slide);
        pose.turn *= turn / at_home.turn;
    }
    pose.pivot = (camera_.vanishing_point(time_s, context_) + camera_.shift(time_s, input) +
                  camera_.swerve(time_s, std::min(pose.depth, 1.0)) + place / distance) *
                 context_.scale();
    return pose;
}

double BillboardPath::most_zoom() const {
    // The near side of a tilted title is larger than its middle.
    const double tilted = is_always(keys_.tilt, 0) ? 1 : 1.25;
    if (!keys_.has_camera()) return tilted;
    const bool passes = is_in_world_ && camera_.moves_in_depth();
    const double nearest = passes ? nearest_depth_ : std::max(keys_.depth.least(), nearest_depth_);
    return tilted * std::max(in_flight(billboard_home_depth) / in_flight(nearest),
                             keys_.flight.fov.is_constant() ? 0.0 : 2.0);
}

}  // namespace starwheel
