#pragma once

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
    std::string cycle;
    Rate speed = 0.5;

    std::shared_ptr<const Bitmap> bitmap;
    std::vector<Cycle> cycles;

    Params params() override;
    [[nodiscard]] bool is_overlay() const override { return true; }
    std::optional<ParamError> prepare(const AssetLoader& load) override;
    [[nodiscard]] bool continues_into(const Effect& /*changed*/) const override { return true; }
    [[nodiscard]] double rate_trim(const Rate& rate, double loop_s) const override {
        return speed_trim(rate, loop_s);
    }
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
};

}  // namespace starwheel
