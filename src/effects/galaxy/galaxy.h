#pragma once

#include "effects/effect.h"

namespace starwheel {

// A spiral galaxy. Its arms are a density wave: stars, dust and gas turn through them, and light up
// as they pass.
struct Galaxy final : Effect {
    int64_t arms = 2;
    double pitch = 15;
    double bar = 0.05;
    double branches = 0.6;
    Curve<double> radius = 900;
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;
    Curve<double> tilt = 52;
    Curve<double> angle = 18;
    Rate speed = 1.5;
    Curve<double> brightness = 1;
    Curve<double> bulge = 1;
    Curve<double> dust = 1;
    Curve<double> gas = 1;
    Curve<double> star_brightness = 1;
    int64_t count = 250'000;
    Curve<Color> color = Color{0x78, 0xb4, 0xff};
    Curve<Color> bulge_color = Color{0xff, 0xdc, 0xb8};
    Curve<Color> dust_color = Color{0xd0, 0x78, 0x48};
    Curve<Color> gas_color = Color{0xff, 0x50, 0x88};

    Params params() override;
    [[nodiscard]] bool continues_into(const Effect& /*changed*/) const override { return true; }
    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        return {.has_gradients = true};
    }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
};

}  // namespace starwheel
