#pragma once

#include <vector>

#include "effects/galaxy/galaxy_view.h"

namespace starwheel {

class GalaxyAnimation final : public Animation, private PixelShader {
public:
    GalaxyAnimation(const Galaxy& galaxy, const RenderContext& context);

    // The side of the map of detail, which has about a texel for each pixel.
    static int detail_side(const Galaxy& galaxy, const RenderContext& context);

    void plan(double time_s, double opacity, FramePlan& plan) override;
    void emit(size_t job, PrimitiveSink& sink) const override;
    bool accept_new_curves() override;

private:
    bool shade(int left, int y, int count, ShadedSpan& span) const override;
    void place(double time_s);
    void turn(double time_s, const ChangedMotion& motion);
    void plan_glow(double time_s, double gain, FramePlan& plan);
    void plan_stars(double time_s, double gain, FramePlan& plan);

    const Galaxy& galaxy_;
    RenderContext context_;
    double direction_;  // -1 mirrors it, so that its arms trail whichever way it turns.
    DiscMap arms_;
    DiscMap detail_;
    std::vector<StarRing> rings_;
    GalaxyView view_;
};

}  // namespace starwheel
