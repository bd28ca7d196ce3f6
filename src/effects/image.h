#pragma once

#include <complex>

#include "effects/billboard/keys.h"
#include "effects/cycle.h"
#include "effects/effect.h"

namespace starwheel {

// A logo or a backdrop from a picture file.
struct ImageLayer final : Effect {
    // Palette entries that move round together, `turns` times for each cycle.
    struct Cycle {
        size_t first;
        size_t count;
        int turns;
    };

    std::string file;
    Choice fit;
    Curve<double> scale = 1;
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;
    bool smooth = true;
    Curve<double> glow = 0;
    double glow_size = 40;
    Curve<Color> glow_color = Color{0x40, 0x70, 0xff};
    BillboardKeys billboard;
    std::string cycle;
    Rate speed = 0.5;

    std::shared_ptr<const Bitmap> bitmap;
    std::vector<Cycle> cycles;

    Params params() override;
    [[nodiscard]] bool is_overlay() const override { return true; }
    std::optional<ParamError> prepare(const AssetLoader& load) override;
    [[nodiscard]] bool continues_into(const Effect& /*changed*/) const override {
        return !billboard.has_camera();
    }
    [[nodiscard]] double rate_trim(const Rate& rate, double loop_s) const override {
        return speed_trim(rate, loop_s);
    }
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
    [[nodiscard]] const FlightCamera* camera() const override { return billboard.camera(); }
    FlightCamera* camera() override { return billboard.camera(); }

    // Otherwise it is only stretched over a rectangle of the frame.
    [[nodiscard]] bool is_billboard() const { return billboard.in_use() || glow.most() > 0; }
    // Its width and height at a scale of 1.
    [[nodiscard]] std::complex<double> fitted_size(Size frame) const;
    // As light, with its ranges cycled.
    [[nodiscard]] std::array<LinearRgba16, 256> palette_at(double time_s, double loop_s,
                                                           const ChangedMotion& motion) const;
};

}  // namespace starwheel
