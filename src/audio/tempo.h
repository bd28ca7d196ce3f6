#pragma once

#include <array>
#include <cstdint>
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

// Shared between the two nearest hops. The flux of a drum's hit is about 40.
void add_kick_accent(std::span<float> accents, double hop, float weight);

class TempoScorer {
public:
    static constexpr size_t most_hops = 2048;

    // `accents` has a value for each hop, which is high where something begins.
    TempoScores score(std::span<const float> accents);
    // Drum and bass at 174 and hip hop at 87 have much the same accents. This raises the scores of
    // quick tempos at which the snare comes on every second beat, and lowers the others.
    void weigh_backbeat(std::span<const uint8_t> kicks, std::span<const uint8_t> snares,
                        TempoScores& scores);

private:
    RealFft fft_{2 * most_hops};
};

// On beats of a steady period.
double mean_accent(std::span<const float> accents, double period, double first_hop);

struct BeatPhase {
    double first_hop;  // Less than one period.
    double accent;     // The mean on those beats.
};
// Where beats of a steady period best meet the accents.
BeatPhase find_beat_phase(std::span<const float> accents, double period);

// Between hops, and 0 outside them.
double value_at_hop(std::span<const float> values, double hop);

}  // namespace starwheel
