#pragma once

#include "base/primitives.h"
#include "raster/band.h"

namespace starwheel {

// Away from its core, a wide glow changes so slowly that every fourth pixel of every fourth row
// describes it to within a level. Those samples are summed here, and spread over the band once.
class LowResBand {
public:
    static constexpr int step = 4;
    // Within this distance of its middle, a glow is handed over by degrees to single pixels.
    static constexpr float near_reach = 72;
    // Smaller glows are quicker drawn whole.
    static constexpr float least_reach = 112;

    explicit LowResBand(int width) : samples_(width / step + 2) {}

    // Where to draw the far part of a glow, as `shrunk`.
    Band& samples_for(const Band& band);
    // Adds what has been drawn since the last time.
    void spread_over(Band& band);

    static Spot shrunk(const Spot& spot) {
        return {(spot.x - 0.5F) / step + 0.5F, (spot.y - 0.5F) / step + 0.5F, spot.radius / step,
                spot.reach / step, spot.level};
    }

private:
    Band samples_;
    bool is_lit_ = false;
};

}  // namespace starwheel
