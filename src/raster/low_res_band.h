#pragma once

#include <algorithm>
#include <utility>

#include "raster/hdr_band.h"

namespace starwheel {

// Away from its core, a wide glow changes so slowly that every fourth pixel of every fourth row
// describes it to within a level.
struct WideGlow {
    static constexpr int step = 4;
    // Within this distance of its middle, a glow is handed over by degrees to single pixels.
    static constexpr float near_reach = 72;
    // Smaller glows are quicker drawn whole.
    static constexpr float least_reach = 112;

    // Whether the samples describe even the core of a glow to within half a level.
    static bool is_smooth(float radius, float level) {
        return radius >= 12 && radius * radius * radius * radius >= 1000 * level;
    }

    // The glow as it lies on the samples.
    static Spot shrunk(const Spot& spot) {
        return {(spot.x - 0.5F) / step + 0.5F, (spot.y - 0.5F) / step + 0.5F, spot.radius / step,
                spot.reach / step, spot.level};
    }
};

// Each adds the samples to the band, and leaves them dark.
void spread_samples(Band& samples, Band& band);
void spread_samples(HdrBand& samples, HdrBand& band);

// Sums the samples of wide glows, so that they are spread over a band only once.
template <class AnyBand>
class LowResBand {
public:
    explicit LowResBand(int width) : samples_(width / WideGlow::step + 2) {}

    // Where to draw the far part of a glow, as `shrunk`.
    AnyBand& samples_for(const AnyBand& band) {
        // One row more than the band's, and one to make whole cells.
        if (!std::exchange(is_lit_, true))
            samples_.move_to(band.top() / WideGlow::step, band_rows / WideGlow::step + 2);
        return samples_;
    }
    // Adds what has been drawn since the last time.
    void spread_over(AnyBand& band) {
        if (std::exchange(is_lit_, false)) spread_samples(samples_, band);
    }

private:
    AnyBand samples_;
    bool is_lit_ = false;
};

}  // namespace starwheel
