#pragma once

#include "effects/starfield/survey.h"

namespace starwheel {

class StarfieldAnimation final : public Animation {
public:
    StarfieldAnimation(const Starfield& field, const Stage& stage);

    void plan(double time_s, double opacity, Plan& plan) override;
    void emit(size_t job, PrimitiveSink& sink) const override;

private:
    static constexpr size_t haze_job = SIZE_MAX;

    [[nodiscard]] Look look_at(double time_s, double opacity, const Nib& nib,
                               const Steering& steering) const;
    void plan_haze(double time_s, double opacity, Plan& plan);

    const Starfield& field_;
    Stage stage_;
    Flight flight_;
    World world_;
    Palette palette_;
    Survey survey_;
    Look look_{};
    std::array<Dot, 2> haze_{};
    size_t haze_brush_ = 0;
};

}  // namespace starwheel
