#pragma once

#include "effects/starfield/camera.h"

namespace starwheel {

// A flight down a winding tunnel, whose walls are glowing gas and filaments.
struct Wormhole final : Effect {
    Wormhole() {
        flight.speed = 0.12;
        flight.can_drift = false;
    }

    Curve<double> radius = 300;
    double twist = 0.2;
    Rate spin = 2;
    Rate flow = 0;

    Curve<Colors> colors = Colors{{0x28, 0x08, 0x78},
                                  {0x80, 0x10, 0xb0},
                                  {0x30, 0x40, 0xff},
                                  {0x18, 0x90, 0xff},
                                  {0x70, 0xd8, 0xff}};
    Curve<double> brightness = 1;
    Curve<double> fibers = 0.6;
    Curve<double> ribs = 0.5;
    Curve<double> dust = 0.75;
    Curve<double> filaments = 8;
    Curve<Color> filament_color = Color{0x70, 0xc0, 0xff};
    Curve<double> core = 40;
    Curve<double> core_size = 30;
    Curve<Color> core_color = Color{0xa0, 0xd8, 0xff};

    FlightCamera flight;

    Params params() override;
    [[nodiscard]] bool continues_into(const Effect& /*changed*/) const override { return true; }
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] const FlightCamera* camera() const override { return &flight; }
    FlightCamera* camera() override { return &flight; }
    [[nodiscard]] KeySet key_set() const override { return KeySet::stars; }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;

    [[nodiscard]] bool walls_move() const {
        return !flight.speed.is_still() || !flight.roll.is_still() || !spin.is_still() ||
               !flow.is_still();
    }
};

}  // namespace starwheel
