#pragma once

#include "effects/effect.h"

namespace starwheel {

// A wash of colours over the whole frame.
struct Gradient final : Effect {
    Curve<Colors> colors = Colors{{0x02, 0x03, 0x10}, {0x1c, 0x10, 0x48}};
    Choice shape;
    Curve<double> angle = 270;
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;
    Curve<double> radius = 1100;
    double length = 0;

    Params params() override;
    [[nodiscard]] std::string_view starting_keys() const override {
        return R"(
shape = "radial"
center_y = 1
radius = 1500
colors = ["#402070", "#181448", "#080a24", "#02030c"]
)";
    }
    [[nodiscard]] bool is_backdrop() const override { return true; }
    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        return {.period_s = 0, .has_gradients = true};
    }
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
};

}  // namespace starwheel
