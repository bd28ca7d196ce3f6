#pragma once

#include "engine/planner.h"
#include "raster/hdr_rasteriser.h"
#include "raster/lens/lens_pass.h"
#include "raster/rasteriser.h"

namespace starwheel {

// Plans a scene's layers, runs their jobs and rasterises the primitives. The scene must outlive it.
class LayerSource final : public FrameSource {
public:
    LayerSource(const Scene& scene, RenderOptions options);

    void draw(double time_s, const LiveInput& input, Frame& frame) override;
    bool draw(double time_s, const LiveInput& input, Image16& image) override;
    bool draw(double time_s, const LiveInput& input, HdrImage& image) override;
    bool follow(const Scene& changed, const LayerMotions& motions) override;
    [[nodiscard]] const IndexedFrame& indexed() const override { return indexed_; }

private:
    // Everything but the rasteriser's last step.
    const FramePlan& submit(double time_s, const LiveInput& input);
    // Draws the layers before the lens, and returns what the others are drawn on: null without a
    // lens.
    const BandSource* run_lens(const ScenePlan& plan);
    HdrRasteriser& submit_hdr(const FramePlan& plan, std::optional<HdrRasteriser>& rasteriser,
                              const BandSource* under);
    template <class AnyRasteriser>
    void run_jobs(const std::vector<Job>& jobs, AnyRasteriser& rasteriser);
    void keep_indices(const FramePlan& plan);

    const Scene& scene_;
    RenderOptions options_;
    Planner planner_;
    Rasteriser rasteriser_;
    // These are made when first needed.
    std::optional<HdrRasteriser> before_lens_;
    std::optional<LensPass> lens_;
    std::optional<HdrRasteriser> linear_;
    IndexedFrame indexed_;
    Frame canvas_;
};

}  // namespace starwheel
