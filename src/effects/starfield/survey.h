#pragma once

#include <vector>

#include "effects/starfield/world.h"

namespace starwheel {

// Finds the cells that the camera can see at a time, trails included.
class Survey {
public:
    Survey(const Starfield& field, const Flight& flight, const World& world, const Stage& stage)
        : field_(field), flight_(flight), world_(world), stage_(stage) {}

    void take(double time_s, const Look& look, const Steering& steering);

    [[nodiscard]] std::span<const CellRun> runs() const { return runs_; }
    [[nodiscard]] const Sheet& sheet(const CellRun& run) const { return sheets_[run.sheet]; }
    [[nodiscard]] std::span<const View> views(const CellRun& run) const {
        return {&views_[sheet(run).first_view], moments_.size()};
    }

private:
    // The present, or a point along the trails.
    struct Moment {
        double time_s;
        Plane rotation;
        Pose pose;
        // Of the slab in hand:
        double depth;
        Plane near_centre;
        Plane far_centre;
    };

    struct Box {
        Plane least;
        Plane most;
    };

    void start_generation(int64_t generation);
    void add_slabs(int64_t generation);
    void add_slab(int64_t slab, int64_t generation);
    [[nodiscard]] Box box_in_view(double margin) const;
    [[nodiscard]] bool repeats_out_of_sight(int64_t slab) const;
    void add_sheet(Sheet sheet, uint32_t rows, Plane corner, Plane cell);

    const Starfield& field_;
    const Flight& flight_;
    const World& world_;
    const Stage& stage_;
    const Look* look_ = nullptr;
    Plane shift_;
    int64_t generation_ = 0;
    std::vector<Moment> moments_;
    std::vector<Sheet> sheets_;
    std::vector<View> views_;
    std::vector<CellRun> runs_;
};

}  // namespace starwheel
