#include "effects/spiral/lit_animation.h"

#include <cmath>
#include <numbers>

#include "base/hash.h"
#include "effects/color_cache.h"
#include "effects/cycle.h"
#include "effects/spiral/gradient.h"
#include "effects/spiral/lit_shader.h"

namespace starwheel {
namespace {

// A wave's cycles along and across the bands, in the length of one turn round the centre; and its
// speed, in multiples of `flow`.
struct WaveShape {
    double along;
    double across;
    double speed;
};

// In the order of `LitSpiralShader::WaveUse`.
constexpr WaveShape wave_shapes[LitSpiralShader::wave_count] = {
    {1, 1.1, 1},   {2, 1.4, 1},    {3.2, -1.9, 2}, {1.4, -0.7, 1}, {-1.3, -0.5, -1},
    {2.8, 2.1, 1}, {2.1, -3.4, 2}, {1.2, 4.3, 1},  {2.3, 0.9, 3},  {2, 1.9, 4}};

class LitSpiralAnimation final : public Animation {
public:
    LitSpiralAnimation(const Spiral& spiral, const RenderContext& context)
        : spiral_(spiral),
          context_(context),
          first_twist_(spiral.twist.at(0)),
          period_(spiral.arms == 0 ? 4 : static_cast<int>(std::abs(spiral.arms))) {
        for (size_t entries = 4; entries <= LitSpiralShader::most_gradient_entries; entries *= 2) {
            tiers_.push_back(
                {entries, entries,
                 1.4 * static_cast<double>(entries) / LitSpiralShader::gradient_entries_per_pixel});
        }
        if (spiral.fibers.most() > 0) {
            // About the width of a cycle at the frame's corner.
            const double widest_px = 2 * context.reduction * context.size.shorter_side() /
                                     std::max(std::abs(direction_across()), 1.0);
            fibers_.emplace(FiberTable::Layout{period_, spiral.fiber_size, widest_px},
                            context.seed);
        }
        if (spiral.smoke.most() > 0) clouds_.emplace(context.seed, 0.58F, 1.6F);
    }

    bool accept_new_curves() override {
        return !spiral_.is_plain() && fibers_.has_value() == (spiral_.fibers.most() > 0) &&
               clouds_.has_value() == (spiral_.smoke.most() > 0);
    }

    void plan(double time_s, double opacity, FramePlan& plan) override {
        motion_ = plan.input.motion;
        if (colors_.follow(spiral_.colors, time_s)) fill_gradient();
        const double loop_s = context_.loop_s;
        if (fibers_ && loop_s > 0)
            fibers_->morph(std::llround(cycles_at(spiral_.speed, loop_s, loop_s)),
                           motion_.held(time_s) / loop_s);
        set_geometry(time_s);
        set_waves(time_s);
        set_light(time_s, opacity);
        plan.add_shader(shader_);
    }

    void emit(size_t /*job*/, PrimitiveSink& /*sink*/) const override {}

private:
    // The phase's slope round the centre and outward, in cycles for each radius travelled. It is
    // that of the loop's start, because waves must keep a whole number of cycles in a turn.
    [[nodiscard]] std::complex<double> direction_across() const {
        const bool is_logarithmic = spiral_.radius.as<RadiusLaw>() == RadiusLaw::logarithmic;
        return {static_cast<double>(spiral_.arms) / (2 * std::numbers::pi),
                first_twist_ * (is_logarithmic ? 0.25 / std::numbers::ln2 : 1)};
    }

    void fill_gradient() {
        gradient_.assign(tiers_.front().first, {});
        for (const LinearRgba16 light :
             filtered_gradient(colors_.colors(), spiral_.banded, spiral_.channels, tiers_))
            gradient_.push_back({light.red, light.green, light.blue, 0});
    }

    void set_geometry(double time_s) {
        const double cycles =
            cycles_at(spiral_.speed, context_.loop_s, time_s, motion_) + spiral_.phase.at(time_s);
        shader_.law = spiral_.radius.as<RadiusLaw>();
        shader_.centre_x = static_cast<float>(spiral_.center_x.at(time_s) * context_.size.width);
        shader_.centre_y = static_cast<float>(spiral_.center_y.at(time_s) * context_.size.height);
        shader_.reference = static_cast<float>(context_.size.shorter_side() / 2.0);
        shader_.reduction = static_cast<float>(context_.reduction);
        shader_.arms = static_cast<float>(spiral_.arms);
        shader_.twist = static_cast<float>(spiral_.twist.at(time_s));
        shader_.cycles = static_cast<float>(std::fmod(cycles, period_));
        shader_.folds = static_cast<int>(spiral_.folds);
        shader_.gradient = gradient_.data();
        shader_.fiber_table = fibers_ ? &*fibers_ : nullptr;
        shader_.cloud_table = clouds_ ? &*clouds_ : nullptr;
    }

    void set_waves(double time_s) {
        const std::complex<double> across = std::polar(1.0, std::arg(direction_across()));
        // Of the two ways along a band, the one that leads outward.
        const std::complex<double> along =
            across * std::complex(0.0, spiral_.arms < 0 ? -1.0 : 1.0);
        set_flakes(along);
        const double flowed = cycles_at(spiral_.flow, context_.loop_s, time_s, motion_);
        const std::complex<double> drift = std::polar(12.0, 2 * std::numbers::pi * flowed);
        shader_.smoke_x = static_cast<float>(drift.real());
        shader_.smoke_y = static_cast<float>(drift.imag());
        for (size_t i = 0; i < shader_.waves.size(); ++i) {
            const WaveShape& shape = wave_shapes[i];
            const std::complex<double> cycles = shape.along * along + shape.across * across;
            const double start = unit_from(hash(context_.seed, static_cast<int64_t>(i)));
            // One cycle in a turn moves a ring aside and keeps it round.
            const bool is_bend = i == LitSpiralShader::bend_wave;
            shader_.waves[i] = {static_cast<float>(is_bend ? 1 : std::round(cycles.real())),
                                static_cast<float>((is_bend ? shape.across : cycles.imag()) *
                                                   std::numbers::ln2 / (2 * std::numbers::pi)),
                                static_cast<float>(start - phase_at(shape.speed, flowed))};
        }
    }

    void set_flakes(std::complex<double> along) {
        constexpr double period = 1 << LitSpiralShader::flake_row_bits;
        constexpr double wanted_rows = 3.6 * period;
        // A turn round the centre passes whole periods of rows, so it shows no seam.
        const double round = period * std::round(wanted_rows * along.real() / period);
        const double rows = round == 0 ? wanted_rows : round / along.real();
        constexpr double tau = 2 * std::numbers::pi;
        shader_.flake_rows = {static_cast<float>(round),
                              static_cast<float>(rows * along.imag() * std::numbers::ln2 / tau), 0};
        shader_.flake_rows_per_turn = static_cast<float>(rows);
        shader_.flake_lanes = static_cast<float>(std::clamp(
            std::round(rows / tau / std::max(std::abs(direction_across()), 0.1)), 1.0, 1000.0));
    }

    void set_light(double time_s, double opacity) {
        const auto now = [&](const Curve<double>& curve, double unit = 1) {
            return static_cast<float>(curve.at(time_s) * unit);
        };
        const auto light = [&](const Curve<Color>& color) {
            return shader_light(spiral_.channels.of(color.at(time_s)), opacity);
        };
        const float angle = now(spiral_.light_angle, std::numbers::pi / 180);
        shader_.bend = now(spiral_.bend);
        shader_.ripple = now(spiral_.ripple);
        shader_.relief = now(spiral_.relief);
        shader_.sheen = now(spiral_.sheen);
        shader_.sheen_color = light(spiral_.sheen_color);
        shader_.light_x = std::cos(angle);
        shader_.light_y = -std::sin(angle);
        shader_.rim = now(spiral_.rim);
        shader_.rim_color = light(spiral_.rim_color);
        shader_.fibers = now(spiral_.fibers);
        shader_.sparks = now(spiral_.sparks);
        shader_.glitter = now(spiral_.glitter);
        shader_.smoke = now(spiral_.smoke);
        shader_.core = now(spiral_.core);
        shader_.core_size = now(spiral_.core_size, context_.scale());
        shader_.core_color = light(spiral_.core_color);
        shader_.hole = now(spiral_.hole, context_.scale());
        shader_.falloff = now(spiral_.falloff);
        shader_.opacity = static_cast<float>(opacity);
    }

    const Spiral& spiral_;
    RenderContext context_;
    double first_twist_;
    int period_;  // Cycles after which the fibres repeat.
    std::vector<Tier> tiers_;
    ChangedMotion motion_;
    ColorCache colors_;
    std::vector<TableEntry> gradient_;
    std::optional<FiberTable> fibers_;
    std::optional<CloudTable> clouds_;
    LitSpiralShader shader_;
};

}  // namespace

std::unique_ptr<Animation> animate_lit(const Spiral& spiral, const RenderContext& context) {
    return std::make_unique<LitSpiralAnimation>(spiral, context);
}

}  // namespace starwheel
