#pragma once

#include "effects/sky/map_animation.h"

namespace starwheel {

// The far sky: the Milky Way, with its faint stars, star clouds, bulge and dust.
struct Sky final : Effect {
    double angle = 24;
    double width = 420;
    double center_x = 0.62;
    double center_y = 0.5;
    double arch = 0;
    double bulge = 1;
    double dust = 0.6;
    double gas = 0.5;
    double glow = 1;
    double stars = 1;
    Curve<double> brightness = 1;
    Curve<Color> color = Color{0x88, 0xb4, 0xff};
    Curve<Color> bulge_color = Color{0xff, 0xdc, 0xac};
    Curve<Color> dust_color = Color{0xd0, 0x84, 0x48};
    Curve<Color> gas_color = Color{0xff, 0x60, 0x98};
    ViewSway sway;
    bool tile = false;

    Params params() override;
    [[nodiscard]] bool is_backdrop() const override { return true; }
    [[nodiscard]] LoopInfo loop_info(double /*loop_s*/) const override {
        return {.has_gradients = true};
    }
    [[nodiscard]] Cost cost(const RenderContext& frame) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
};

}  // namespace starwheel
