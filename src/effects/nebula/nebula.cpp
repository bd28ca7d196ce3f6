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
constexpr int clouds_in_patch = 3;

// The clouds drift at their true speed in any loop. Two copies, half a loop apart, each swell and
// fade once in it, and are mixed before they take shape, so the clouds seem to change and not to
// dissolve.
class NebulaAnimation final : public LowResLayer {
public:
    NebulaAnimation(const Nebula& nebula, const RenderContext& context)
        : LowResLayer(context, 6),
          nebula_(nebula),
          patches_(patches_along(context.size.width), patches_along(context.size.height)),
          clouds_(make_clouds()) {
        view_.sways.resize(static_cast<size_t>(grid().width) + 2);
        view_.step = static_cast<float>(patches_.real() * Clouds::patch_side / grid().width);
    }

    void plan(double time_s, double opacity, FramePlan& plan) override {
        if (color_cache_.follow(nebula_.colors, time_s)) {
            for (size_t i = 0; i < GasView::ramp_length; ++i) {
                const LinearRgb light = light_along(
                    color_cache_.colors(), static_cast<double>(i) / (GasView::ramp_length - 1));
                for (size_t c = 0; c < light.size(); ++c)
                    view_.ramp[i][c] = static_cast<float>(light[c]);
            }
        }
        place_copies(plan.input.motion.held(time_s), plan.input.motion.travel(nebula_.drift));
        // A short loop churns less, and so no faster.
        const double hz = snapped_hz(1 / nebula_.churn_period, context().loop_s);
        churn_ = nebula_.churn.at(time_s) * std::min(1.0, 1 / (nebula_.churn_period * hz)) *
                 units_per_pixel().real();
        churn_phase_ = phase_at(hz, time_s);
        for (size_t i = 0; i < view_.sways.size(); ++i)
            view_.sways[i] =
                sway(along(static_cast<int>(i) - 1, grid().width, patches_.real()), 0.25);
        view_.brightness = static_cast<float>(nebula_.brightness.at(time_s));
        view_.floor = static_cast<float>(1.2 - 4.4 * nebula_.density.at(time_s));
        view_.dust = static_cast<float>(nebula_.dust.at(time_s));
        add_to(plan, opacity, true);
    }

    bool accept_new_curves() override { return true; }

private:
    using Units = std::complex<double>;

    // A tile holds a whole number.
    [[nodiscard]] double patches_along(int side) const {
        const double patches = side / context().scale() / (clouds_in_patch * nebula_.cloud_size);
        return nebula_.tile ? std::max(std::round(patches), 1.0) : patches;
    }

    // The clouds are made as large as the frame, so that nothing in it repeats. Small clouds then
    // have fewer texels each, since the frame's grid could show no more.
    [[nodiscard]] Clouds make_clouds() const {
        // The two edges may share a strip this wide, a third of one cloud, which the eye misses.
        constexpr double shared_patches = 0.1;
        constexpr double most_patches = 4096;
        const auto patches_for = [&](double shown) {
            const double needed = std::ceil(shown - shared_patches);
            return nebula_.tile ? 1 : static_cast<int>(std::clamp(needed, 1.0, most_patches));
        };
        Clouds::Axis across{patches_for(patches_.real())};
        Clouds::Axis down{patches_for(patches_.imag())};
        if (across.patches * down.patches > 1) {
            const double texel_px = std::max(4.5, 1 / context().scale());
            const auto texels_per_patch = static_cast<int>(std::clamp<double>(
                clouds_in_patch * nebula_.cloud_size / texel_px, 8, Clouds::patch_side));
            const auto texels_for = [&](int patches, int step) {
                return (patches * texels_per_patch + step - 1) / step * step;
            };
            across.texels = texels_for(across.patches, Clouds::width_step);
            down.texels = texels_for(down.patches, 1);
        }
        return {context().seed, static_cast<float>(0.38 + 0.45 * nebula_.roughness),
                static_cast<float>(nebula_.wisps), across, down};
    }

    [[nodiscard]] Units units_per_pixel() const {
        return Units(patches_.real() / context().size.width,
                     patches_.imag() / context().size.height) *
               (Clouds::patch_side * context().scale());
    }

    // In units from the middle of the frame.
    static double along(int cell, int cells, double patches) {
        return ((cell + 0.5) / cells - 0.5) * patches * Clouds::patch_side;
    }

    [[nodiscard]] float sway(double units, double lag) const {
        const double share = units / Clouds::patch_side;
        return static_cast<float>(churn_ * (std::sin(tau * (3 * share + churn_phase_ + lag)) +
                                            0.5 * std::sin(tau * (7 * share - churn_phase_))));
    }

    void place_copies(double time_s, double further) {
        const double loop_s = context().loop_s;
        const bool fades = loop_s > 0 && nebula_.drift.integral(0, loop_s) != 0;
        const Units way = std::polar(1.0, -nebula_.drift_angle * tau / 360);
        // Enough whole periods to keep every place above 0.
        const auto start = [](double units, double patches, Clouds::Axis axis) {
            const double periods = std::ceil((patches / 2 + 4) / axis.patches);
            return static_cast<float>(axis.period() *
                                      (phase_at(1, units / axis.period()) + periods));
        };
        for (size_t i = 0; i < view_.copies.size(); ++i) {
            const double age =
                fades ? phase_at(1, time_s / loop_s + 0.5 * static_cast<double>(i + 1)) : 0;
            const double travel =
                nebula_.drift.integral(fades ? time_s - (age - 0.5) * loop_s : 0, time_s) + further;
            view_.copies[i] = {
                start(-travel * way.real() * units_per_pixel().real(), patches_.real(),
                      clouds_.across()),
                start(-travel * way.imag() * units_per_pixel().imag(), patches_.imag(),
                      clouds_.down()),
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
        const double down = along(y, grid().height, patches_.imag());
        const float left =
            static_cast<float>(along(-1, grid().width, patches_.real())) + sway(down, 0);
        paint_gas(clouds_, view_, left, static_cast<float>(down), out);
    }

    const Nebula& nebula_;
    std::complex<double> patches_;  // Across and down the frame.
    Clouds clouds_;

    // Of the frame in hand:
    ColorCache color_cache_;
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
