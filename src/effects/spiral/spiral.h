#pragma once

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

    Params params() override;
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] KeySet key_set() const override { return KeySet::spiral; }
    [[nodiscard]] Cost cost(const RenderContext& context) const override {
        return {4 * context.area(), sizeof(uint16_t) * context.area()};
    }
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;
};

}  // namespace starwheel
