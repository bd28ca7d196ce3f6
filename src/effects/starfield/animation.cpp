#include "effects/starfield/animation.h"

#include <algorithm>

#include "base/hash.h"
#include "effects/cycle.h"

namespace starwheel {

StarfieldAnimation::Population::Population(const Starfield& field, const CameraPath& camera,
                                           const RenderContext& own, double stars_before,
                                           double stars)
    : first(stars_before),
      count(stars),
      context(own),
      layout(field, camera, context, field.style.shown_of(stars, context)),
      visible(field, camera, layout, context) {}

StarfieldAnimation::StarfieldAnimation(const Starfield& field, const RenderContext& context)
    : field_(field),
      context_(context),
      camera_(field.path(context.loop_s)),
      brushes_(std::in_place, field.style, context) {
    populations_.emplace_back(field, camera_, context, 0, field.count.most());
}

bool StarfieldAnimation::accept_new_curves() {
    brushes_.emplace(field_.style, context_);
    const auto room = [&] { return populations_.back().first + populations_.back().count; };
    while (room() > 0 && room() < field_.count.most()) {
        RenderContext own = context_;
        own.seed = hash(context_.seed, -1'000'000 - static_cast<int64_t>(populations_.size()));
        populations_.emplace_back(field_, camera_, own, room(), room());
    }
    return true;
}

Vec2 StarfieldAnimation::vanishing_point(double time_s, const LiveInput& input) const {
    const double last_seen = 1 - field_.depth_fade.at(time_s) / 2;
    const Point2 centre = (camera_.vanishing_point(time_s, context_) +
                           camera_.shift(time_s, input) + camera_.swerve(time_s, last_seen)) *
                          context_.scale();
    return {static_cast<float>(centre.real()), static_cast<float>(centre.imag())};
}

StarUniforms StarfieldAnimation::uniforms_at(double time_s, double opacity,
                                             const EmitterParams& shape_params,
                                             const LiveInput& input) const {
    const auto value = [&](const Curve<double>& curve) {
        return static_cast<float>(curve.at(time_s));
    };
    const auto pixels = [&](const Curve<double>& curve) {
        return static_cast<float>(curve.at(time_s) * context_.scale());
    };
    const StarStyle& style = field_.style;
    // A zone under a thousandth of a pixel hides nothing, and its square could underflow.
    const bool has_clear_zone = field_.tunnel == 0 && field_.clear_zone.at(time_s) > 1e-3;
    const Point2 lane =
        camera_.drift_per_depth(input.motion) * input.rotation(0) * context_.scale();
    const float focus = value(field_.flight.focus);
    return {.shape_params = shape_params,
            .width = static_cast<float>(context_.size.width),
            .height = static_cast<float>(context_.size.height),
            .tube = {},
            .near_plane = static_cast<float>(camera_.near_plane()),
            .fades_in_depth = camera_.moves_in_depth(input.motion),
            .depth_fade = value(field_.depth_fade),
            .life_fade = static_cast<float>(1 / std::max(context_.loop_s, 4.0)),
            .clear_zone = has_clear_zone ? pixels(field_.clear_zone) : 0,
            .drift_per_depth = {static_cast<float>(lane.real()), static_cast<float>(lane.imag())},
            .star_size = static_cast<float>(style.smallest_at(time_s, context_)),
            .max_size = static_cast<float>(style.largest_at(time_s, context_)),
            .level = full_level * value(style.brightness) * shape_params.level_scale,
            .opacity = static_cast<float>(opacity),
            .far_brightness = value(field_.far_brightness),
            .magnitudes = value(field_.magnitudes),
            .twinkle = value(field_.twinkle),
            .twinkle_phases = cycle_phases(field_.twinkle_rate, context_.loop_s, time_s),
            .wander = pixels(style.wander),
            .gusts = pixels(field_.gusts),
            .eddy_size = static_cast<float>(800 * context_.scale()),
            .spotlight = value(field_.spotlight),
            .spotlight_size = pixels(field_.spotlight_size),
            .vanishing_point = vanishing_point(time_s, input),
            .clusters = static_cast<float>(field_.clusters),
            .focus = 1 - focus,
            .blur_per_nearness = shape_params.widest_blur / std::max(focus, 1 - focus),
            .color_by = style.color_by.as<ColorBy>(),
            .trail_pieces = camera_.trail_pieces(style, time_s, input),
            .trail_fade = value(style.trail_fade),
            .last_rank = std::nullopt};
}

void StarfieldAnimation::plan(double time_s, double opacity, FramePlan& plan) {
    const bool is_farthest = plan.depths.most == all_depths.most;
    if (is_farthest && field_.haze.at(time_s) > 0 && !context_.no_haze)
        plan_haze(time_s, opacity, plan);
    const Vec2 centre = vanishing_point(time_s, plan.input);
    const FigureStyle figure{.centre_x = centre.x,
                             .centre_y = centre.y,
                             .texture = static_cast<float>(field_.bokeh_texture.at(time_s)),
                             .cat_eye = static_cast<float>(field_.cat_eye.at(time_s))};
    StarUniforms uniforms = uniforms_at(
        time_s, opacity,
        brushes_->add_brushes(time_s, field_.defocus(time_s, context_), figure, plan), plan.input);
    occluders_ = plan.occluders;
    uniforms.occluders = occluders_;
    uniforms.least_depth = static_cast<float>(plan.depths.least);
    uniforms.most_depth = static_cast<float>(plan.depths.most);
    size_t job = 0;
    for (Population& stars : populations_) {
        stars.first_job = job;
        const double shown = field_.count.at(time_s) - stars.first;
        if (shown <= 0) continue;
        stars.uniforms = uniforms;
        stars.uniforms.tube = stars.layout.tube;
        if (!field_.count.is_constant() || shown < stars.count) {
            stars.uniforms.last_rank =
                static_cast<float>(shown / std::max(stars.count, 1.0)) * (1 + thinning_width);
        }
        stars.visible.update(time_s, stars.uniforms, plan.input);
        for (const CellRun& run : stars.visible.runs()) {
            plan.add_job(*this, job++,
                         run.count * uniforms.shape_params.weight(stars.visible.grid(run).margin,
                                                                  uniforms.trail_pieces));
        }
    }
}

void StarfieldAnimation::plan_haze(double time_s, double opacity, FramePlan& plan) {
    const LinearRgb color = light_of(field_.haze_color.at(time_s));
    LinearRgb pale = color;
    const double largest = std::max({color[0], color[1], color[2], 1.0});
    for (double& channel : pale) channel = largest * std::pow(channel / largest, 0.4);
    haze_brush_ = plan.brushes.size();
    plan.brushes.push_back(
        {.shape = Shape::glow, .halo = 0.2F, .tints = {to_tint(color), to_tint(pale)}});

    const Vec2 centre = vanishing_point(time_s, plan.input);
    const auto glow = [&](double size, double brightness, uint32_t tint) {
        constexpr float radii_in_reach = 20;
        const auto reach = static_cast<float>(size * context_.scale());
        const auto level = static_cast<float>(
            std::min<double>(brightness * full_level, plan.most_level()) * opacity);
        return Dot{{centre.x, centre.y, reach / radii_in_reach, reach, level}, tint};
    };
    // Past full brightness a pale core burns in, so that the haze itself can stay saturated.
    const double size = field_.haze_size.at(time_s);
    const double brightness = field_.haze.at(time_s);
    haze_ = {glow(size, std::min(brightness, 1.0), 0),
             glow(size / 3, std::max(brightness - 1, 0.0), 1)};
    plan.add_job(*this, haze_job, 1);
}

void StarfieldAnimation::emit(size_t job, PrimitiveSink& sink) const {
    if (job == haze_job)
        return sink.add(haze_brush_, std::span(haze_).first(haze_[1].spot.level > 0 ? 2 : 1));
    const Population& stars =
        *std::find_if(populations_.rbegin(), populations_.rend(),
                      [&](const Population& some) { return some.first_job <= job; });
    const CellRun& run = stars.visible.runs()[job - stars.first_job];
    emit_stars(stars.uniforms, stars.visible.grid(run), stars.visible.views(run), run, sink);
}

}  // namespace starwheel
