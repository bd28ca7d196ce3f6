#pragma once

#include "engine/planner.h"
#include "raster/rasteriser.h"

namespace starwheel {

// Plans a scene's layers, runs their jobs and rasterises the primitives. The scene must outlive it.
class LayerSource final : public FrameSource {
public:
    LayerSource(const Scene& scene, RenderOptions options);

    void draw(double time_s, const LiveInput& input, Frame& frame) override;
    bool draw(double time_s, const LiveInput& input, Image16& image) override;
    [[nodiscard]] const IndexedFrame& indexed() const override { return indexed_; }

private:
    // Everything but the rasteriser's last step.
    const FramePlan& submit(double time_s, const LiveInput& input);
    void run_jobs(const std::vector<Job>& jobs);
    void keep_indices(const FramePlan& plan);

    const Scene& scene_;
    RenderOptions options_;
    Planner planner_;
    Rasteriser rasteriser_;
    IndexedFrame indexed_;
    Frame canvas_;
};

}  // namespace starwheel
