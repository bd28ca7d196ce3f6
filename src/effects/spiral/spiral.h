#pragma once

#include "effects/cycle.h"
#include "effects/effect.h"

namespace starwheel {

enum class RadiusLaw { linear, squared, logarithmic };

// A fixed field of phases round a centre, and a cyclic gradient that moves through it.
struct Spiral final : Effect {
    int64_t arms = 3;
    Curve<double> twist = 1;
    Choice radius{static_cast<size_t>(RadiusLaw::linear)};
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;
    Rate speed = 0.25;
    Curve<double> phase = 0;
    Curve<Colors> colors = Colors{{0x08, 0x04, 0x28}, {0x40, 0x38, 0xd8}};
    bool banded = false;
    Channels channels;

    Curve<double> relief = 0;
    int64_t folds = 3;
    Curve<double> ripple = 0;
    Curve<double> bend = 0;
    Curve<double> fibers = 0;
    double fiber_size = 0.05;
    Curve<double> sparks = 0;
    Curve<double> glitter = 0;
    Curve<double> smoke = 0;
    Rate flow = 0.125;

    Curve<double> sheen = 0;
    Curve<Color> sheen_color = Color{0xff, 0xff, 0xff};
    Curve<double> light_angle = 120;
    Curve<double> rim = 0;
    Curve<Color> rim_color = Color{0x80, 0xc0, 0xff};
    Curve<double> core = 0;
    Curve<double> core_size = 60;
    Curve<Color> core_color = Color{0xff, 0xc0, 0x90};
    Curve<double> hole = 0;
    Curve<double> falloff = 0;

    Params params() override;
    [[nodiscard]] std::string_view starting_keys() const override {
        return R"(
arms = 4
twist = 5
radius = "logarithmic"
speed = 0.125
colors = ["#0c2890", "#1460b8", "#1090a0", "#182880", "#381c90"]
relief = 1
ripple = 0.4
fibers = 0.4
fiber_size = 0.025
sheen = 1
sheen_color = "#98d0ff"
rim = 1
core = 20
core_size = 26
core_color = "#80c8ff"
falloff = 0.12
)";
    }
    [[nodiscard]] bool continues_into(const Effect& /*changed*/) const override { return true; }
    [[nodiscard]] double rate_trim(const Rate& rate, double loop_s) const override {
        return speed_trim(rate, loop_s);
    }
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] KeySet key_set() const override { return KeySet::spiral; }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
    // Whether it is only a gradient, which a palette can draw.
    [[nodiscard]] bool is_plain() const;

private:
    Params band_params();
    Params surface_params();
    Params light_params();
};

}  // namespace starwheel
