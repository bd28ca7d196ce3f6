#pragma once

#include "effects/effect.h"

namespace starwheel {

// Clears the layers before it, except between two burning spiral edges that spread from a centre.
struct Wipe final : Effect {
    Curve<double> cover = 0.4;
    Curve<double> reveal = 0;
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;

    int64_t arms = 3;
    double arm_length = 0.45;
    double twist = 0.22;
    Curve<double> angle = 0;
    double roughness = 0.7;
    double softness = 0.4;

    Curve<Colors> colors =
        Colors{{0xff, 0xb0, 0x70}, {0xff, 0x48, 0x90}, {0x70, 0x30, 0xf0}, {0x20, 0x40, 0xe0}};
    Curve<double> glow = 3;
    double glow_size = 0.9;

    Params params() override;
    [[nodiscard]] bool erases() const override { return true; }
    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        return {.period_s = 0, .has_gradients = true};
    }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
};

}  // namespace starwheel
