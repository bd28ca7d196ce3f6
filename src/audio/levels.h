#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "audio/spectrum.h"

namespace starwheel {

// `level`, `bass`, `mid` and `treble`, each from 0 for silence to 255 for the nearby peak.
using Levels = std::array<uint8_t, 4>;

// Adapts levels to the sound's own volume, by following the peak of each.
class PeakFollower {
public:
    // A sound with less power than `silence` is calm.
    explicit PeakFollower(float silence) : silence_(silence) {}

    // Takes the next hop, and returns the powers that now count as full.
    LevelPowers follow(const LevelPowers& powers);
    [[nodiscard]] Levels levels(const LevelPowers& powers, const LevelPowers& peaks) const;

private:
    float silence_;
    LevelPowers smoothed_ = {};
    LevelPowers peaks_ = {};
};

// Powers in half the memory, to within 1%.
using PackedPowers = std::array<uint16_t, 4>;
PackedPowers pack_powers(const LevelPowers& powers);
LevelPowers unpack_powers(const PackedPowers& packed);

// A recording's levels for each hop, by the peaks both before and after it.
std::vector<Levels> adapt_levels(std::span<const PackedPowers> hops);

// 70 dB under full scale: dither and the hiss of a silent track are below it.
inline constexpr float recording_silence = 1e-7F;
// 57 dB under full scale, which is above the noise of a quiet room.
inline constexpr float live_silence = 2e-6F;

}  // namespace starwheel
