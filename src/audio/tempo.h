#pragma once

#include <array>
#include <span>

#include "audio/fft.h"

namespace starwheel {

// Tempos from 60 to 200 beats a minute are tried, in steps of 0.25%.
inline constexpr size_t tempo_count = 484;
// The length of a beat at one of them, in hops.
double beat_period(size_t tempo);

// How well each tempo explains a stretch of sound.
using TempoScores = std::array<float, tempo_count>;
// The score that noise and drones stay under.
inline constexpr float least_tempo_score = 0.1F;

// A kick's part in the accents, as a multiple of the usual peak of the flux.
void add_kick_accent(std::span<float> accents, double hop, float weight);

class TempoScorer {
public:
    static constexpr size_t most_hops = 2048;

    // `accents` has a value for each hop, which is high where something begins.
    TempoScores score(std::span<const float> accents);

private:
    RealFft fft_{2 * most_hops};
};

struct BeatPhase {
    double first_hop;  // Less than one period.
    double accent;     // The mean on those beats.
};
// Where beats of a steady period best meet the accents.
BeatPhase find_beat_phase(std::span<const float> accents, double period);

// Between hops, and 0 outside them.
double value_at_hop(std::span<const float> values, double hop);

}  // namespace starwheel
