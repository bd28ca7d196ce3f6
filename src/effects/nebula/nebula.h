#pragma once

#include "effects/effect.h"

namespace starwheel {

// Glowing gas, crossed by lanes of dust.
struct Nebula final : Effect {
    Curve<Colors> colors =
        Colors{{0x18, 0x20, 0x80}, {0x60, 0x28, 0xa8}, {0xd0, 0x48, 0x90}, {0xff, 0xc0, 0x98}};
    Curve<double> brightness = 1;
    Curve<double> density = 0.5;
    Curve<double> dust = 0.6;
    double cloud_size = 850;
    double roughness = 0.6;
    double wisps = 0.35;
    Rate drift = 6;
    double drift_angle = 180;
    Curve<double> churn = 10;
    double churn_period = 16;
    bool tile = false;

    Params params() override;
    [[nodiscard]] std::string_view starting_keys() const override {
        return R"(
colors = ["#1880ff", "#3058ff", "#7840e8", "#d040a0", "#ff8068", "#ffd8a8"]
density = 0.8
dust = 0.75
drift = 3
)";
    }
    [[nodiscard]] bool continues_into(const Effect& /*changed*/) const override { return true; }
    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        return {.has_gradients = true};
    }
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
};

}  // namespace starwheel
