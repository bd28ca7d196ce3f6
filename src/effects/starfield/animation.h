#pragma once

#include <deque>

#include "effects/starfield/visible_cells.h"

namespace starwheel {

class StarfieldAnimation final : public Animation {
public:
    StarfieldAnimation(const Starfield& field, const RenderContext& context);

    void plan(double time_s, double opacity, FramePlan& plan) override;
    void emit(size_t job, PrimitiveSink& sink) const override;
    [[nodiscard]] bool can_be_occluded() const override { return true; }
    [[nodiscard]] bool can_be_sliced() const override { return true; }
    bool accept_new_curves() override;

private:
    // A world of stars. The first holds the whole count. If that is raised during playing, each
    // further one doubles the stars, and so those already there stay where they are.
    struct Population {
        Population(const Starfield& field, const CameraPath& camera, const RenderContext& own,
                   double stars_before, double stars);
        Population(const Population&) = delete;
        Population& operator=(const Population&) = delete;

        double first;  // The part of the count that it shows.
        double count;
        RenderContext context;
        CellLayout layout;
        VisibleCells visible;
        StarUniforms uniforms{};
        size_t first_job = 0;
    };

    static constexpr size_t haze_job = SIZE_MAX;

    [[nodiscard]] StarUniforms uniforms_at(double time_s, double opacity,
                                           const EmitterParams& shape_params,
                                           const LiveInput& input) const;
    // In pixels of the picture.
    [[nodiscard]] Vec2 vanishing_point(double time_s, const LiveInput& input) const;
    void plan_haze(double time_s, double opacity, FramePlan& plan);

    const Starfield& field_;
    RenderContext context_;
    CameraPath camera_;
    std::deque<Population> populations_;
    std::optional<StarBrushes> brushes_;
    std::vector<const Occluder*> occluders_;
    std::array<Dot, 2> haze_{};
    size_t haze_brush_ = 0;
};

}  // namespace starwheel
