#include "effects/starfield/animation.h"

#include "effects/cycle.h"

namespace starwheel {

StarfieldAnimation::StarfieldAnimation(const Starfield& field, const Stage& stage)
    : field_(field),
      stage_(stage),
      flight_(field, stage.loop_s),
      world_(field, flight_, stage),
      palette_(field.style),
      survey_(field, flight_, world_, stage_) {}

Nib StarfieldAnimation::add_brushes(double time_s, Plan& plan) const {
    const Brush brush = palette_.brush(time_s, stage_.scale());
    Nib nib{.shape = brush.shape,
            .halo_size = static_cast<float>(field_.style.halo_size.at(time_s)),
            .spikes = brush.shape == Shape::pixel
                          ? 0
                          : static_cast<float>(field_.style.spikes.at(time_s)),
            .speck_radius = static_cast<float>(std::max(stage_.scale(), 1.0)),
            .sharp_brush = plan.brushes.size()};
    plan.brushes.push_back(brush);
    if (brush.shape == Shape::glow) {
        plan.brushes.back().shape = Shape::disc;
        nib.glow_brush = plan.brushes.size();
        plan.brushes.push_back(brush);
    }
    return nib;
}

Look StarfieldAnimation::look_at(double time_s, double opacity, const Nib& nib, int block) const {
    const auto value = [&](const Curve<double>& curve) {
        return static_cast<float>(curve.at(time_s));
    };
    const auto pixels = [&](const Curve<double>& curve) {
        return static_cast<float>(curve.at(time_s) * stage_.scale());
    };
    const auto twinkle_phase = [&](double share) {
        return static_cast<float>(
            phase_at(snapped_hz(share * field_.twinkle_rate, stage_.loop_s), time_s));
    };
    const StarStyle& style = field_.style;
    // A zone under a thousandth of a pixel hides nothing, and its square could underflow.
    const bool has_clear_zone = field_.tunnel == 0 && field_.clear_zone.at(time_s) > 1e-3;
    return {.nib = nib,
            .width = static_cast<float>(stage_.size.width),
            .height = static_cast<float>(stage_.size.height),
            .block = block,
            .tube = world_.tube,
            .near_plane = static_cast<float>(flight_.near_plane()),
            .fades_in_depth = flight_.moves_in_depth(),
            .depth_fade = value(field_.depth_fade),
            .life_fade = static_cast<float>(1 / std::max(stage_.loop_s, 4.0)),
            .clear_zone = has_clear_zone ? pixels(field_.clear_zone) : 0,
            .star_size = pixels(style.star_size),
            .max_size = std::max(pixels(style.max_size), pixels(style.star_size)),
            .level = full_level * value(style.brightness),
            .opacity = static_cast<float>(opacity),
            .far_brightness = value(field_.far_brightness),
            .magnitudes = value(field_.magnitudes),
            .twinkle = value(field_.twinkle),
            .twinkle_phases = {twinkle_phase(1), twinkle_phase(0.77), twinkle_phase(0.59),
                               twinkle_phase(0.41)},
            .color_by_depth = style.color_by.as<ColorBy>() == ColorBy::depth,
            .trail_pieces = flight_.trail_pieces(time_s),
            .trail_fade = value(style.trail_fade)};
}

void StarfieldAnimation::plan(double time_s, double opacity, Plan& plan) {
    const Nib nib = add_brushes(time_s, plan);
    look_ = look_at(time_s, opacity, nib, plan.brushes[nib.sharp_brush].block);
    survey_.take(time_s, look_);

    // A streak takes the room of three dots, and a dot is filed again for every 16 rows it covers.
    const size_t streaks = static_cast<size_t>(look_.trail_pieces) + (nib.spikes > 0 ? 1 : 0);
    for (size_t i = 0; i < survey_.runs().size(); ++i) {
        const CellRun& run = survey_.runs()[i];
        const auto copies =
            1 + static_cast<size_t>(std::min(survey_.sheet(run).margin, look_.height) / 8);
        plan.jobs.push_back({this, i, run.count * (copies + 3 * streaks)});
    }
    if (field_.haze.at(time_s) > 0) plan_haze(time_s, opacity, plan);
}

void StarfieldAnimation::plan_haze(double time_s, double opacity, Plan& plan) {
    const LinearRgb color = light_of(field_.haze_color.at(time_s));
    LinearRgb pale = color;
    const double largest = std::max({color[0], color[1], color[2], 1.0});
    for (double& channel : pale) channel = largest * std::pow(channel / largest, 0.4);
    haze_brush_ = plan.brushes.size();
    plan.brushes.push_back(
        {.shape = Shape::glow, .halo = 0.2F, .tints = {to_tint(color), to_tint(pale)}});

    const double last_seen = 1 - field_.depth_fade.at(time_s) / 2;
    const Plane centre =
        (vanishing_point(field_, stage_, time_s) + flight_.swerve(time_s, last_seen)) *
        stage_.scale();
    const auto glow = [&](double size, double brightness, uint32_t tint) {
        constexpr float radii_in_reach = 20;
        const auto reach = static_cast<float>(size * stage_.scale());
        const auto level =
            static_cast<float>(std::min<double>(brightness * full_level, max_level) * opacity);
        return Dot{{static_cast<float>(centre.real()), static_cast<float>(centre.imag()),
                    reach / radii_in_reach, reach, level},
                   tint};
    };
    // Past full brightness a pale core burns in, so that the haze itself can stay saturated.
    const double size = field_.haze_size.at(time_s);
    const double brightness = field_.haze.at(time_s);
    haze_ = {glow(size, std::min(brightness, 1.0), 0),
             glow(size / 3, std::max(brightness - 1, 0.0), 1)};
    plan.jobs.push_back({this, survey_.runs().size(), 1});
}

void StarfieldAnimation::emit(size_t job, PrimitiveSink& sink) const {
    if (job == survey_.runs().size())
        return sink.add(haze_brush_, std::span(haze_).first(haze_[1].spot.level > 0 ? 2 : 1));
    const CellRun& run = survey_.runs()[job];
    emit_stars(look_, survey_.sheet(run), survey_.views(run), run, sink);
}

}  // namespace starwheel
