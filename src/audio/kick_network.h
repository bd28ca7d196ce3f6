#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "audio/spectrum.h"

// A kick drum and a bass note share their frequencies, and differ only in how those change over a
// tenth of a second. A small neural network tells them apart. bench/train_kicks.cpp trains it on
// synthesised songs, and writes kick_weights.cpp.
namespace starwheel {

// The logarithms of one spectrum's powers, and of the sound's recent peak.
struct KickFeatures {
    static constexpr size_t count = 24;

    std::array<float, count> powers;
    float peak;
};

class KickFeatureFinder {
public:
    // A sound with less power than `silence` is not turned up.
    explicit KickFeatureFinder(float silence) : least_peak_(100 * silence) {}

    KickFeatures push(const Spectrum& spectrum);

private:
    float least_peak_;
    float peak_ = 0;
};

// The hops that a network looks at, counted back from the newest.
inline constexpr size_t kick_history = 23;
// For a recording, it says whether a kick began `recording_kick_lag` hops before the newest ended.
inline constexpr size_t recording_kick_lags[] = {0, 3, 6, 8, 10, 11, 12, 13, 14, 15, 17, 22};
inline constexpr double recording_kick_lag = 14.5;
// Live, it says whether one began 20 to 45 ms ago.
inline constexpr size_t live_kick_lags[] = {0, 1, 2, 3, 4, 6, 9, 14};

// Layers of 24 and 12 rectified units, and one logistic output.
struct KickNetwork {
    static constexpr size_t first_size = 24;
    static constexpr size_t second_size = 12;
    static constexpr float weight_step = 1.0F / 64;  // Of the stored weights.

    // Each layer's values, followed by a 1 for the next layer's bias.
    struct Pass {
        std::vector<float> inputs;
        std::array<float, first_size + 1> first;
        std::array<float, second_size + 1> second;
        float probability;
    };

    // Fills `pass.inputs` from the last `kick_history` hops.
    void gather(std::span<const KickFeatures> hops, Pass& pass) const;
    // Fills the rest.
    void run(Pass& pass) const;

    [[nodiscard]] size_t input_size() const { return lags.size() * KickFeatures::count + 1; }
    [[nodiscard]] size_t second_start() const { return input_size() * first_size; }
    [[nodiscard]] size_t output_start() const {
        return second_start() + (first_size + 1) * second_size;
    }

    std::span<const size_t> lags;
    std::vector<float> weights;  // Layer by layer, with those of one input side by side.
};

std::span<const int8_t> recording_kick_weights();
std::span<const int8_t> live_kick_weights();

}  // namespace starwheel
