#pragma once

#include <vector>

#include "effects/starfield/cell_layout.h"

namespace starwheel {

// Finds the cells that the camera can see at a time, trails included.
class VisibleCells {
public:
    VisibleCells(const Starfield& field, const CameraPath& camera, const CellLayout& layout,
                 const RenderContext& context)
        : field_(field), camera_(camera), layout_(layout), context_(context) {}

    void update(double time_s, const StarUniforms& uniforms, const LiveInput& input);
    // About how many cells that would list, from a few of the slabs. It lists none.
    double estimate_count(double time_s, const StarUniforms& uniforms);

    [[nodiscard]] std::span<const CellRun> runs() const { return runs_; }
    [[nodiscard]] const CellGrid& grid(const CellRun& run) const { return grids_[run.grid]; }
    [[nodiscard]] std::span<const GridProjection> views(const CellRun& run) const {
        return {&views_[grid(run).first_view], samples_.size()};
    }

private:
    // The present, or a point along the trails.
    struct TrailSample {
        double time_s;
        double ago_s;  // By the scene's clock.
        Point2 rotation;
        PoseOffset smoothing;
        CyclePhases wander_phases;
        CyclePhases gust_phases = {};
        Perspective perspective;
        CameraPose pose;
        // Of the current slab:
        double depth;
        Point2 near_centre;
        Point2 far_centre;
    };

    struct Box {
        Point2 least;
        Point2 most;
    };

    struct SlabRange {
        int64_t first;
        int64_t last;
    };

    void sample_trail(double time_s, const LiveInput& input);
    void start_generation(int64_t generation);
    [[nodiscard]] SlabRange slabs_in_view() const;
    // Returns how far outside the picture the slab's stars can light it.
    float place_slab(int64_t slab);
    void add_slabs(int64_t generation);
    void add_slab(int64_t slab, int64_t generation);
    [[nodiscard]] Box box_in_view(double margin) const;
    [[nodiscard]] bool repeats_out_of_sight(int64_t slab) const;
    void add_grid(CellGrid grid, uint32_t rows, Point2 corner, Point2 cell);

    const Starfield& field_;
    const CameraPath& camera_;
    const CellLayout& layout_;
    const RenderContext& context_;
    const StarUniforms* uniforms_ = nullptr;
    ChangedMotion motion_;
    Point2 shift_;
    int64_t generation_ = 0;
    std::vector<TrailSample> samples_;
    std::vector<CellGrid> grids_;
    std::vector<GridProjection> views_;
    std::vector<CellRun> runs_;
};

}  // namespace starwheel
