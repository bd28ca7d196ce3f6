#pragma once

#include "effects/sky/map_animation.h"

namespace starwheel {

// A far planet or moon, which hides the layers before it.
struct Planet final : Effect {
    double radius = 260;
    double center_x = 0.5;
    double center_y = 0.5;
    double angle = 18;
    double tilt = 16;
    double bands = 1;
    double rings = 0;
    double phase = 0.5;
    double light_angle = 150;
    Curve<double> brightness = 1;
    Curve<double> atmosphere = 1;
    Curve<Color> color = Color{0xff, 0xe4, 0xc0};
    Curve<Color> band_color = Color{0xc0, 0x58, 0x28};
    Curve<Color> atmosphere_color = Color{0x58, 0xa0, 0xff};
    ViewSway sway;

    Params params() override;
    [[nodiscard]] std::string_view starting_keys() const override { return "\nrings = 0.8\n"; }
    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        return {.has_gradients = true};
    }
    [[nodiscard]] Cost cost(const RenderContext& frame) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
};

}  // namespace starwheel
