#pragma once

#include <vector>

#include "audio/tempo.h"

namespace starwheel {

// Follows the beat of a live sound, from its last eight seconds.
class LiveBeatTracker {
public:
    // Takes the next hop. `kick_hops_ago` is negative unless a kick was just found.
    void push(float flux, double kick_hops_ago);

    // In hops; 0 while there is no steady beat.
    [[nodiscard]] double period() const { return period_; }
    // How far the present beat has got, from 0 to 1.
    [[nodiscard]] double phase() const { return phase_; }

private:
    void judge();

    TempoScorer scorer_;
    std::vector<float> accents_;
    TempoScores scores_ = {};
    int hops_ = 0;
    double period_ = 0;
    double phase_ = 0;
};

}  // namespace starwheel
