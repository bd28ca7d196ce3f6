#include "effects/galaxy/animation.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/hash.h"
#include "effects/cycle.h"

namespace starwheel {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
// How thick each part is, beside its width.
constexpr double dust_thickness = 0.035;
constexpr double disc_thickness = 0.13;
constexpr double bulge_thickness = 0.6;

double aspect_at(double tilt_degrees, double thickness) {
    const double tilt = tilt_degrees * full_turn / 360;
    return std::hypot(std::cos(tilt), thickness * std::sin(tilt));
}

GalaxyView::Turn turn_by(double turns) {
    return GalaxyView::Turn(std::polar(1.0, full_turn * phase_at(1, turns)));
}

GalaxyView::Light light_times(Color color, double gain) {
    const LinearRgb light = light_of(color);
    return {static_cast<float>(light[0] * gain), static_cast<float>(light[1] * gain),
            static_cast<float>(light[2] * gain)};
}

// Each set of rings covers the disc with twice the stars of the last, so more
// stars only add fainter ones.
std::vector<StarRing> rings_for(int64_t stars) {
    const auto count = static_cast<int>((stars + StarRing::stars - 1) / StarRing::stars);
    std::vector<StarRing> rings;
    for (int first = 0; first < count; first = 2 * first + 1) {
        const int ranks = std::min(first + 1, count - first);
        for (int index = 0; index < ranks; ++index) rings.push_back({index, first, ranks});
    }
    // From the middle outward, so that each finds its part of the maps in the cache.
    std::stable_sort(rings.begin(), rings.end(), [](StarRing a, StarRing b) {
        return (2 * a.index + 1) * b.ranks < (2 * b.index + 1) * a.ranks;
    });
    return rings;
}

}  // namespace

int GalaxyAnimation::detail_side(const Galaxy& galaxy, const RenderContext& context) {
    // A tilt squeezes the texels together, and they would glitter if they were much under a pixel.
    const double texel_px = 0.95F / std::pow(aspect_at(galaxy.tilt.most(), dust_thickness), 0.6);
    const double steps = 2 * galaxy.radius.most() * context.scale() / texel_px / DiscMap::side_step;
    return DiscMap::side_step * static_cast<int>(std::clamp(std::round(steps), 1.0, 60.0));
}

GalaxyAnimation::GalaxyAnimation(const Galaxy& galaxy, const RenderContext& context)
    : galaxy_(galaxy),
      context_(context),
      direction_(galaxy.speed.mean() < 0 ? -1 : 1),
      detail_(paint_detail(galaxy, context.seed, detail_side(galaxy, context))),
      rings_(rings_for(galaxy.count)) {
    arms_ = paint_arms(galaxy, context.seed, std::clamp(detail_.side, 120, 480));
    view_.arms = &arms_;
    view_.detail = &detail_;
    view_.seed = hash(context.seed, -2);
}

// The map of detail serves until it is plainly too coarse or too fine.
bool GalaxyAnimation::accept_new_curves() {
    const double ratio = static_cast<double>(detail_side(galaxy_, context_)) / detail_.side;
    return ratio > 0.8 && ratio < 1.25;
}

void GalaxyAnimation::plan(double time_s, double opacity, FramePlan& plan) {
    place(time_s);
    turn(plan.input.motion.held(time_s), plan.input.motion);
    view_.opacity = static_cast<float>(opacity);
    // Seen at a slant, the line of sight passes through more dust.
    view_.dust = static_cast<float>(galaxy_.dust.at(time_s)) *
                 (0.8F + 0.002F / (view_.dust_aspect * view_.dust_aspect)) /
                 std::sqrt(view_.dust_aspect);
    const double gain = opacity * galaxy_.brightness.at(time_s);
    if (!context_.no_haze) plan_glow(time_s, gain, plan);
    plan_stars(time_s, gain, plan);
}

void GalaxyAnimation::place(double time_s) {
    const double tilt = galaxy_.tilt.at(time_s);
    const std::complex<double> axis = std::polar(galaxy_.radius.at(time_s) * context_.scale(),
                                                 -galaxy_.angle.at(time_s) * full_turn / 360);
    view_.center = {static_cast<float>(galaxy_.center_x.at(time_s) * context_.size.width),
                    static_cast<float>(galaxy_.center_y.at(time_s) * context_.size.height)};
    view_.long_axis = std::complex<float>(axis * direction_);
    view_.short_axis = std::complex<float>(axis * std::complex<double>(0, 1));
    view_.dust_aspect = static_cast<float>(aspect_at(tilt, dust_thickness));
    view_.disc_aspect = static_cast<float>(aspect_at(tilt, disc_thickness));
    view_.bulge_aspect = static_cast<float>(aspect_at(tilt, bulge_thickness));
    view_.tilt_sine = static_cast<float>(std::sin(tilt * full_turn / 360));
}

// The arms make only the whole turns that fit in the loop, and the detail slips through them by the
// rest. It has two copies, half a loop apart, which each swell and fade once in a loop. They are
// mixed as noise, before they take shape, so that dust and knots form and break up, and never show
// through each other.
void GalaxyAnimation::turn(double time_s, const ChangedMotion& motion) {
    const auto turns_until = [&](double end_s) {
        return direction_ * galaxy_.speed.integral(0, end_s) / 360;
    };
    const double further = direction_ * motion.travel(galaxy_.speed) / 360;
    const double turned = turns_until(time_s) + further;
    const double in_loop = turns_until(context_.loop_s);
    const double whole = std::floor(std::max(in_loop, 0.0) + 0.1);
    const double slip = std::abs(in_loop - whole) < 1e-9 ? 0 : in_loop - whole;
    view_.turned = static_cast<float>(phase_at(1, turned));
    view_.slip = static_cast<float>(slip);
    if (slip == 0) {
        view_.arms_turn = turn_by(turned);
        view_.copies = {{{view_.arms_turn, 1}, {view_.arms_turn, 0}}};
        return;
    }
    const double share = time_s / context_.loop_s;
    view_.loop_share = static_cast<float>(share);
    view_.arms_turn = turn_by((turned - further) * whole / in_loop + further);
    for (size_t i = 0; i < view_.copies.size(); ++i) {
        const double age = phase_at(1, share + 0.5 * static_cast<double>(i + 1));
        view_.copies[i] = {turn_by(turned - slip * (share - age + 0.5)),
                           static_cast<float>(std::pow(std::sin(full_turn / 2 * age), 2))};
    }
}

void GalaxyAnimation::plan_glow(double time_s, double gain, FramePlan& plan) {
    view_.bulge = static_cast<float>(galaxy_.bulge.at(time_s));
    view_.young_light = light_times(galaxy_.color.at(time_s), 1.1F * gain);
    view_.old_light = light_times(galaxy_.bulge_color.at(time_s), gain);
    view_.gas_light =
        light_times(galaxy_.gas_color.at(time_s), 0.7F * gain * galaxy_.gas.at(time_s));
    view_.dust_filter = light_times(galaxy_.dust_color.at(time_s), 1.5 / white_light);
    plan.add_shader(*this);
}

void GalaxyAnimation::plan_stars(double time_s, double gain, FramePlan& plan) {
    Brush brush{.shape = Shape::disc};
    const LinearRgb young = light_of(galaxy_.color.at(time_s));
    const LinearRgb old = light_of(galaxy_.bulge_color.at(time_s));
    for (size_t i = 0; i < brush.tints.size(); ++i) {
        const double warmth = std::pow(static_cast<double>(i) / 255, 3);
        brush.tints[i] =
            to_tint({std::lerp(young[0], old[0], warmth), std::lerp(young[1], old[1], warmth),
                     std::lerp(young[2], old[2], warmth)});
    }
    view_.star_brush = plan.brushes.size();
    plan.brushes.push_back(brush);
    // Stars shrink with the galaxy, so that they keep their share of its light.
    const float radius = std::abs(view_.long_axis) / 1000;
    view_.star_radius = std::max(0.6F * static_cast<float>(context_.scale()), min_dot_radius);
    view_.star_level = static_cast<float>(gain * galaxy_.star_brightness.at(time_s)) * 24 *
                       full_level * std::sqrt(view_.dust_aspect) * radius * radius /
                       (view_.star_radius * view_.star_radius);
    view_.most_star_level = plan.most_level();
    for (size_t i = 0; i < rings_.size(); ++i) {
        const auto rank = static_cast<float>(rings_[i].first_rank);
        if (view_.star_level <= unseen_star_level * std::pow(rank, star_falloff)) continue;
        plan.add_job(*this, i, StarRing::stars * sizeof(Dot));
    }
}

void GalaxyAnimation::emit(size_t job, PrimitiveSink& sink) const {
    emit_galaxy_stars(view_, rings_[job], context_.size, sink);
}

bool GalaxyAnimation::shade(int left, int y, int count, ShadedSpan& span) const {
    return shade_galaxy(view_, left, y, count, span);
}

}  // namespace starwheel
