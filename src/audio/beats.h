#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace starwheel {

struct Beats {
    double bpm = 0;               // If the tempo changes, its median.
    std::vector<double> times_s;  // In order, through the whole recording.
};

// Each has a value for each hop of a whole recording.
struct Onsets {
    std::span<const float> accents;  // High where anything begins.
    std::span<const uint8_t> kicks;
    std::span<const uint8_t> snares;  // Rises of mid and treble together, away from kicks.
};

// There are none if the recording has no steady beat.
Beats find_beats(const Onsets& onsets);

}  // namespace starwheel
