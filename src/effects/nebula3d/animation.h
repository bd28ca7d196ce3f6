#pragma once

#include "effects/nebula3d/cloud_frame.h"
#include "effects/nebula3d/nebula3d.h"
#include "effects/occluder.h"
#include "effects/starfield/camera_path.h"

namespace starwheel {

// Places a nebula's sheets before the camera, and lights them.
class Nebula3dAnimation final : public Animation, PixelShader, Occluder {
public:
    Nebula3dAnimation(const Nebula3d& nebula, const RenderContext& context);

    void plan(double time_s, double opacity, FramePlan& plan) override;
    void emit(size_t job, PrimitiveSink& sink) const override;
    [[nodiscard]] const Occluder* occluder() const override { return this; }
    bool accept_new_curves() override { return true; }

private:
    enum class Matter { gas, dust };

    bool shade(int left, int y, int count, ShadedSpan& span) const override;
    void transmittance(const float* x, const float* y, const float* depth, size_t count,
                       float* shares) const override;

    void set_light(double opacity);
    void place_sheets(Matter matter, std::vector<CloudSheet>& sheets) const;
    [[nodiscard]] std::optional<CloudSheet> sheet_at(Matter matter, const Slabs& slabs,
                                                     int64_t slab) const;
    [[nodiscard]] SheetPlacement placement(Matter matter, uint64_t seed, const CameraPose& pose,
                                           double depth) const;
    // A rate's mean over a moment, so that a sudden change of it makes nothing pop.
    [[nodiscard]] double recent_rate(const Rate& rate) const;
    // In the scene's pixels.
    [[nodiscard]] double speed_blur(double distance) const;
    // The side of the detail's tile over that of the largest.
    [[nodiscard]] double detail_share() const;
    // 0 at the near plane and 1 at the far.
    [[nodiscard]] double farness(double depth) const;

    const Nebula3d& nebula_;
    RenderContext context_;
    CameraPath camera_;
    NoiseTile outline_;
    NoiseTile detail_;
    double unlikeness_ = 0;  // Of a sheet and its copy a loop later, from 0 to 1.

    // Of the frame in hand:
    double time_s_ = 0;
    LiveInput input_;
    Colors colors_;
    CloudFrame frame_{};
    mutable CloudBuffers buffers_;  // Each job fills its own rows.
};

}  // namespace starwheel
