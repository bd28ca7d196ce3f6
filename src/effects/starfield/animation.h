#pragma once

#include "effects/starfield/visible_cells.h"

namespace starwheel {

class StarfieldAnimation final : public Animation {
public:
    StarfieldAnimation(const Starfield& field, const RenderContext& context);

    void plan(double time_s, double opacity, FramePlan& plan) override;
    void emit(size_t job, PrimitiveSink& sink) const override;
    [[nodiscard]] bool can_be_occluded() const override { return true; }

private:
    static constexpr size_t haze_job = SIZE_MAX;

    [[nodiscard]] StarUniforms uniforms_at(double time_s, double opacity,
                                           const EmitterParams& shape_params,
                                           const LiveInput& input) const;
    void plan_haze(double time_s, double opacity, FramePlan& plan);

    const Starfield& field_;
    RenderContext context_;
    CameraPath camera_;
    CellLayout layout_;
    StarBrushes brushes_;
    VisibleCells visible_;
    StarUniforms uniforms_{};
    std::vector<const Occluder*> occluders_;
    std::array<Dot, 2> haze_{};
    size_t haze_brush_ = 0;
};

}  // namespace starwheel
