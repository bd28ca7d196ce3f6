#pragma once

#include <span>
#include <vector>

namespace starwheel {

struct Beats {
    double bpm = 0;               // If the tempo changes, that of the middle beat by length.
    std::vector<double> times_s;  // In order, through the whole recording.
};

// The beats of a whole recording, from a value for each hop that is high where something begins.
// There are none if it has no steady beat.
Beats find_beats(std::span<const float> accents);

}  // namespace starwheel
