#include "effects/gradient.h"

#include <cmath>
#include <numbers>

#include "effects/center_params.h"
#include "effects/color_cache.h"
#include "effects/low_res_layer.h"
#include "effects/ramp.h"

namespace starwheel {
namespace {

constexpr std::string_view gradient_shapes[] = {"linear", "radial"};

// Colours that are close together need a finer grid, or their edges would show its steps.
double cell_of(const Gradient& gradient) {
    if (gradient.shape.index == 0)
        return gradient.length > 0 ? std::clamp(gradient.length / 32, 2.0, 8.0) : 8;
    const auto stops = static_cast<double>(gradient.colors.at(0).size());
    return std::clamp(gradient.radius.most() / stops / 5, 2.0, 8.0);
}

class GradientAnimation final : public LowResLayer {
public:
    GradientAnimation(const Gradient& gradient, const RenderContext& context)
        : LowResLayer(context, cell_of(gradient)), gradient_(gradient) {}

    void plan(double time_s, double opacity, FramePlan& plan) override {
        const Pose pose{gradient_.angle.at(time_s), gradient_.center_x.at(time_s),
                        gradient_.center_y.at(time_s), gradient_.radius.at(time_s)};
        const bool recolored = watch_.follow(gradient_.colors, time_s);
        if (recolored) {
            for (size_t i = 0; i < ramp_.size(); ++i) {
                ramp_[i] = to_light(
                    light_along(watch_.colors(),
                                static_cast<double>(i) / static_cast<double>(ramp_.size() - 1)));
                ramp_[i].coverage = opaque;
            }
        }
        add_to(plan, opacity, std::exchange(pose_, pose) != pose || recolored);
    }

private:
    using Pose = std::array<double, 4>;

    void paint_row(int y, LinearRgba16* out) const override {
        const auto [degrees, center_x, center_y, radius] = pose_;
        const double width = context().size.width / context().scale();
        const double height = context().size.height / context().scale();
        const std::complex<double> way = std::polar(1.0, -degrees * std::numbers::pi / 180);
        const double length = gradient_.length > 0
                                  ? std::max(gradient_.length, 1.0)
                                  : std::abs(way.real()) * width + std::abs(way.imag()) * height;
        const double down = ((y + 0.5) / grid().height - center_y) * height;
        for (int x = -1; x <= grid().width; ++x) {
            const double across = ((x + 0.5) / grid().width - center_x) * width;
            const double share = gradient_.shape.index == 0
                                     ? 0.5 + (across * way.real() + down * way.imag()) / length
                                     : std::sqrt(across * across + down * down) / radius;
            *out++ = ramp_[static_cast<size_t>(std::clamp(share, 0.0, 1.0) *
                                               static_cast<double>(ramp_.size() - 1))];
        }
    }

    const Gradient& gradient_;
    ColorCache watch_;
    Pose pose_{};
    std::array<LinearRgba16, 2048> ramp_;
};

}  // namespace

Params Gradient::params() {
    const Params first = {
        {.key = "colors",
         .field = &colors,
         .range = {1, 64},
         .help = "From the start or the centre to the end."},
        {.key = "shape",
         .field = &shape,
         .choices = gradient_shapes,
         .help = "Across the frame, or out from a centre."},
        {.key = "angle",
         .field = &angle,
         .range = {-720, 720},
         .unit = "degrees",
         .help = "Where a linear one runs to: 0 is right, 90 up, 270 down."},
        {.key = "length",
         .field = &length,
         .range = {0, 20000},
         .unit = "px",
         .help = "How long a linear one is, past which its end colours go on; 0 spans the frame."},
    };
    const Params last = {
        {.key = "radius",
         .field = &radius,
         .range = {10, 20000},
         .unit = "px",
         .help = "Where a radial one ends."},
    };
    return joined({first, center_params(center_x, center_y), last});
}

std::unique_ptr<Animation> Gradient::animate(const RenderContext& context) const {
    return std::make_unique<GradientAnimation>(*this, context);
}

}  // namespace starwheel
