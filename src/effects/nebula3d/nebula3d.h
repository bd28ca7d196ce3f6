#pragma once

#include "effects/starfield/camera.h"

namespace starwheel {

// Glowing gas and dark dust at many depths, to fly through.
struct Nebula3d final : Effect {
    Nebula3d() {
        flight.speed = 0.05;
        flight.occlusion_cost = 120;
    }

    Curve<Colors> colors = Colors{{0x50, 0x28, 0xa0},
                                  {0xe0, 0x38, 0x78},
                                  {0x50, 0x78, 0xe8},
                                  {0x40, 0xc8, 0xe8},
                                  {0xd0, 0xf4, 0xff}};
    Curve<double> brightness = 1;
    Curve<double> density = 0.5;
    double cloud_size = 600;
    double roughness = 0.5;
    double wisps = 1;
    Curve<double> band = 0.6;
    Curve<double> band_angle = 20;

    Curve<double> core = 1;
    Curve<double> core_x = 0.6;
    Curve<double> core_y = 0.42;
    Curve<double> core_size = 400;

    Curve<double> dust = 0.5;
    Curve<Color> dust_color = Color{0xc0, 0x58, 0x38};
    Curve<double> rim = 1;
    Curve<Color> rim_color = Color{0xff, 0xb8, 0x70};
    Curve<double> clear_zone = 120;

    FlightCamera flight;

    Params params() override;
    std::optional<ParamError> prepare(const AssetLoader& /*load*/) override {
        return flight.check();
    }
    [[nodiscard]] bool continues_into(const Effect& /*changed*/) const override { return true; }
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] const FlightCamera* camera() const override { return &flight; }
    FlightCamera* camera() override { return &flight; }
    [[nodiscard]] KeySet key_set() const override { return KeySet::stars; }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
};

}  // namespace starwheel
