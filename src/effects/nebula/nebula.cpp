#include "effects/nebula/nebula.h"

#include <cmath>
#include <numbers>

#include "effects/color_cache.h"
#include "effects/cycle.h"
#include "effects/low_res_layer.h"
#include "effects/nebula/gas.h"
#include "effects/ramp.h"

namespace starwheel {
namespace {

constexpr double tau = 2 * std::numbers::pi;
constexpr int clouds_in_pattern = 3;

// The clouds drift at their true speed in any loop. Two copies, half a loop apart, each swell and
// fade once in it, and are mixed before they take shape, so the clouds seem to change and not to
// dissolve.
class NebulaAnimation final : public LowResLayer {
public:
    NebulaAnimation(const Nebula& nebula, const RenderContext& context)
        : LowResLayer(context, 6),
          nebula_(nebula),
          clouds_(context.seed, static_cast<float>(0.38 + 0.45 * nebula.roughness),
                  static_cast<float>(nebula.wisps)),
          patterns_(patterns_along(context.size.width), patterns_along(context.size.height)) {
        view_.sways.resize(static_cast<size_t>(grid().width) + 2);
        view_.step = static_cast<float>(patterns_.real() * Clouds::side / grid().width);
    }

    void plan(double time_s, double opacity, FramePlan& plan) override {
        if (watch_.follow(nebula_.colors, time_s)) {
            for (size_t i = 0; i < GasView::ramp_length; ++i) {
                const LinearRgb light = light_along(
                    watch_.colors(), static_cast<double>(i) / (GasView::ramp_length - 1));
                for (size_t c = 0; c < light.size(); ++c)
                    view_.ramp[c][i] = static_cast<float>(light[c]);
            }
        }
        place_copies(time_s);
        // A short loop churns less, and so no faster.
        const double hz = snapped_hz(1 / nebula_.churn_period, context().loop_s);
        churn_ = nebula_.churn.at(time_s) * std::min(1.0, 1 / (nebula_.churn_period * hz)) *
                 texels_per_pixel().real();
        churn_phase_ = phase_at(hz, time_s);
        for (size_t i = 0; i < view_.sways.size(); ++i)
            view_.sways[i] =
                sway(along(static_cast<int>(i) - 1, grid().width, patterns_.real()), 0.25);
        view_.brightness = static_cast<float>(nebula_.brightness.at(time_s));
        view_.floor = static_cast<float>(1.2 - 4.4 * nebula_.density.at(time_s));
        view_.dust = static_cast<float>(nebula_.dust.at(time_s));
        add_to(plan, opacity, true);
    }

private:
    using Texels = std::complex<double>;

    // A tile holds a whole number.
    [[nodiscard]] double patterns_along(int side) const {
        const double patterns = side / context().scale() / (clouds_in_pattern * nebula_.cloud_size);
        return nebula_.tile ? std::max(std::round(patterns), 1.0) : patterns;
    }

    [[nodiscard]] Texels texels_per_pixel() const {
        return Texels(patterns_.real() / context().size.width,
                      patterns_.imag() / context().size.height) *
               (Clouds::side * context().scale());
    }

    // In texels from the middle of the frame.
    static double along(int cell, int cells, double patterns) {
        return ((cell + 0.5) / cells - 0.5) * patterns * Clouds::side;
    }

    [[nodiscard]] float sway(double texels, double lag) const {
        const double share = texels / Clouds::side;
        return static_cast<float>(churn_ * (std::sin(tau * (3 * share + churn_phase_ + lag)) +
                                            0.5 * std::sin(tau * (7 * share - churn_phase_))));
    }

    void place_copies(double time_s) {
        const double loop_s = context().loop_s;
        const bool fades = loop_s > 0 && nebula_.drift.integral(0, loop_s) != 0;
        const Texels way = std::polar(1.0, -nebula_.drift_angle * tau / 360);
        // Enough whole patterns to keep every place above 0.
        const auto start = [](double texels, double patterns) {
            return static_cast<float>(
                Clouds::side * (phase_at(1, texels / Clouds::side) + std::ceil(patterns / 2) + 4));
        };
        for (size_t i = 0; i < view_.copies.size(); ++i) {
            const double age =
                fades ? phase_at(1, time_s / loop_s + 0.5 * static_cast<double>(i + 1)) : 0;
            const double travel =
                nebula_.drift.integral(fades ? time_s - (age - 0.5) * loop_s : 0, time_s);
            view_.copies[i] = {
                start(-travel * way.real() * texels_per_pixel().real(), patterns_.real()),
                start(-travel * way.imag() * texels_per_pixel().imag(), patterns_.imag()),
                fades ? static_cast<float>(std::pow(std::sin(tau / 2 * age), 2)) : 0.5F};
        }
        // Copies that are far apart average each other out, which this makes up for.
        const double apart = fades ? nebula_.drift.integral(0, loop_s) / 2 / nebula_.cloud_size : 0;
        const double unlike = 1 - std::exp(-5 * std::abs(apart));
        const auto gain = static_cast<float>(
            1 / std::sqrt(1 - 2 * unlike * view_.copies[0].weight * view_.copies[1].weight));
        for (GasView::Copy& copy : view_.copies) copy.weight *= gain;
    }

    void paint_row(int y, LinearRgba16* out) const override {
        const double down = along(y, grid().height, patterns_.imag());
        const float left =
            static_cast<float>(along(-1, grid().width, patterns_.real())) + sway(down, 0);
        paint_gas(clouds_, view_, left, static_cast<float>(down), out);
    }

    const Nebula& nebula_;
    Clouds clouds_;
    std::complex<double> patterns_;  // Across and down the frame.

    // Of the frame in hand:
    ColorCache watch_;
    GasView view_;
    double churn_ = 0;
    double churn_phase_ = 0;
};

}  // namespace

Params Nebula::params() {
    return {
        {.key = "colors",
         .field = &colors,
         .range = {1, 64},
         .help = "From the thinnest gas to the thickest.",
         .section = "Clouds"},
        {.key = "brightness",
         .field = &brightness,
         .range = {0, 8},
         .help = "Multiplies the light."},
        {.key = "density",
         .field = &density,
         .range = {0, 1},
         .help = "How much of the sky has gas."},
        {.key = "dust",
         .field = &dust,
         .range = {0, 1},
         .help = "How dark the lanes across it are."},
        {.key = "cloud_size",
         .field = &cloud_size,
         .range = {150, 5000},
         .unit = "px",
         .help = "The width of the largest clouds."},
        {.key = "roughness",
         .field = &roughness,
         .range = {0, 1},
         .help = "How much fine detail they have."},
        {.key = "wisps",
         .field = &wisps,
         .range = {0, 2},
         .help = "How far they are drawn out into strands."},
        {.key = "drift",
         .field = &drift,
         .range = {-2000, 2000},
         .unit = "px/s",
         .help = "How fast they pass.",
         .section = "Motion"},
        {.key = "drift_angle",
         .field = &drift_angle,
         .range = {-360, 360},
         .unit = "degrees",
         .help = "Where they drift to: 0 is right, 90 up."},
        {.key = "churn",
         .field = &churn,
         .range = {0, 200},
         .unit = "px",
         .help = "How far they billow."},
        {.key = "churn_period",
         .field = &churn_period,
         .range = {1, 600},
         .unit = "s",
         .help = "The time of one billow, fitted to the loop."},
        {.key = "tile", .field = &tile, .help = "Makes the frame wrap seamlessly on both axes."},
    };
}

std::unique_ptr<Animation> Nebula::animate(const RenderContext& context) const {
    return std::make_unique<NebulaAnimation>(*this, context);
}

}  // namespace starwheel
