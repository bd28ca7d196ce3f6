// Polar without `atari`: smooth stars at any size.
#include <cmath>
#include <numbers>

#include "effects/polar/paths.h"
#include "effects/trail_smoothing.h"

namespace starwheel {
namespace {

class PolarAnimation final : public Animation {
public:
    PolarAnimation(const Polar& polar, const RenderContext& context)
        : polar_(polar),
          context_(context),
          count_(std::llround(polar.style.shown_of(polar.count, context))),
          palette_(polar.style, context) {}

    void plan(double time_s, double opacity, FramePlan& plan) override {
        const StarStyle& style = polar_.style;
        const auto value = [&](const Curve<double>& curve) {
            return static_cast<float>(curve.at(time_s));
        };
        const int pieces = polar_.trail_pieces(style.trail_at(time_s), context_.loop_s, plan.input);
        const EmitterParams shape_params = palette_.add_brushes(time_s, {}, {}, plan);
        view_ = {.polar = &polar_,
                 .context = context_,
                 .shape_params = shape_params,
                 .motion = plan.input.motion,
                 .time_s = time_s,
                 .lifetime_s = polar_.lifetime_in(context_.loop_s),
                 .opacity = static_cast<float>(opacity),
                 .last_rank = last_rank_shown(polar_.count, time_s),
                 .star_size = static_cast<float>(style.smallest_at(time_s, context_)),
                 .max_size = static_cast<float>(style.largest_at(time_s, context_)),
                 .size_spread = value(polar_.size_spread),
                 .size_growth = value(polar_.size_growth),
                 .depth_cue = value(polar_.depth_cue),
                 .far_brightness = value(polar_.far_brightness),
                 .level = full_level * value(style.brightness) * shape_params.level_scale,
                 .wander = static_cast<float>(style.wander.at(time_s) * context_.scale()),
                 .trail_pieces = static_cast<size_t>(pieces),
                 .samples = {}};
        for (size_t i = 0; i <= view_.trail_pieces; ++i)
            view_.samples[i] = sample(static_cast<double>(i) / std::max(pieces, 1), plan.input);

        const size_t weight =
            view_.shape_params.weight(view_.shape_params.extent(view_.max_size), pieces);
        for (int64_t first = 0; first < count_; first += stars_per_job) {
            plan.add_job(*this, static_cast<size_t>(first),
                         weight * static_cast<size_t>(std::min(stars_per_job, count_ - first)));
        }
    }

    void emit(size_t job, PrimitiveSink& sink) const override {
        const auto first = static_cast<int64_t>(job);
        emit_paths(view_, first, std::min(first + stars_per_job, count_), sink);
    }

private:
    static constexpr int64_t stars_per_job = 512;

    // The sample at this fraction of the trails' length.
    [[nodiscard]] PolarView::TrailSample sample(double share, const LiveInput& input) const {
        const double time_s = view_.time_s;
        const double ago_s = share * polar_.style.trail_at(time_s);
        const std::complex<double> centre = polar_.centre(time_s - ago_s * input.pace);
        const std::complex<double> shift = input.shift * context_.scale();
        const double amplitude = 1 - polar_.style.trail_fade.at(time_s) * share;
        const TrailSpan trail{time_s, time_s - polar_.style.trail_at(time_s) * input.pace};
        const Rate& speed = input.motion.current(polar_.speed);
        const Rate& spin = input.motion.current(polar_.spin);
        const bool curves = !speed.is_still() && !spin.is_still();
        return {ago_s * input.pace,
                input.turn_at(ago_s) / (2 * std::numbers::pi),
                curves ? trail.smoothing(speed, share) : 0,
                curves ? trail.smoothing(spin, share) : 0,
                static_cast<float>(centre.real() * context_.size.width + shift.real()),
                static_cast<float>(centre.imag() * context_.size.height + shift.imag()),
                static_cast<float>(view_.opacity * amplitude * amplitude),
                polar_.style.wander_phases(time_s - ago_s * input.pace, context_)};
    }

    const Polar& polar_;
    RenderContext context_;
    int64_t count_;
    StarBrushes palette_;
    PolarView view_{};
};

}  // namespace

std::unique_ptr<Animation> Polar::animate(const RenderContext& context) const {
    return std::make_unique<PolarAnimation>(*this, context);
}

}  // namespace starwheel
