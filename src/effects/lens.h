#pragma once

#include "base/lens_settings.h"
#include "effects/effect.h"

namespace starwheel {

// A camera's lens and film. It draws nothing itself, and acts on the layers before it.
struct Lens final : Effect {
    Curve<double> exposure = 0;
    Curve<double> bloom = 0;
    Curve<double> bloom_size = 1;
    Curve<double> flare = 0;
    Curve<double> flare_size = 1;
    Curve<Color> flare_color = Color{0x70, 0xa8, 0xff};
    Curve<double> vignette = 0;
    Curve<double> aberration = 0;
    Curve<double> grain = 0;
    bool filmic = false;
    Colors posterize;
    Curve<double> dither = 0.5;

    Params params() override;
    [[nodiscard]] std::string_view starting_keys() const override {
        return R"(
filmic = true
bloom = 0.8
vignette = 0.4
)";
    }
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] const Lens* lens() const override { return this; }

    // Whether it changes nothing at any time, so that the scene can be drawn without it.
    [[nodiscard]] bool is_bare() const;
    // The layer's opacity scales every amount.
    [[nodiscard]] LensSettings settings(double time_s, double opacity,
                                        const RenderContext& context) const;
};

}  // namespace starwheel
