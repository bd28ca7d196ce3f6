#include "audio/levels.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace starwheel {

LevelPowers PeakFollower::follow(const LevelPowers& powers) {
    // A peak fades by 0.15 dB a second, so a breakdown of half a minute still looks quiet.
    constexpr float fade = 0.99965F;
    for (size_t i = 0; i < powers.size(); ++i) {
        // Smoothing keeps one click from setting the scale.
        smoothed_[i] += 0.25F * (powers[i] + 1e-20F - smoothed_[i]);
        peaks_[i] = std::max(peaks_[i] * fade, smoothed_[i]);
    }
    return peaks_;
}

Levels PeakFollower::levels(const LevelPowers& powers, const LevelPowers& peaks) const {
    // A band that the music leaves empty is not turned up until its leakage shows.
    constexpr LevelPowers least_share = {1, 3e-2F, 1e-2F, 1e-3F};
    Levels scaled{};
    const float audible = std::clamp(powers[0] / silence_ - 1, 0.0F, 1.0F);
    for (size_t i = 0; i < powers.size(); ++i) {
        const float full = std::max(peaks[i], least_share[i] * std::max(peaks[0], 30 * silence_));
        const float amplitude = std::min(std::sqrt(audible * powers[i] / full), 1.0F);
        // The quietest 3% is taken for noise.
        scaled[i] = static_cast<uint8_t>(std::max(amplitude - 0.03F, 0.0F) * (255.9F / 0.97F));
    }
    return scaled;
}

// These keep the upper half of a float's bits.
PackedPowers pack_powers(const LevelPowers& powers) {
    std::array<uint32_t, 4> bits;
    std::memcpy(bits.data(), powers.data(), sizeof bits);
    PackedPowers packed;
    for (size_t i = 0; i < bits.size(); ++i) packed[i] = static_cast<uint16_t>(bits[i] >> 16);
    return packed;
}

LevelPowers unpack_powers(const PackedPowers& packed) {
    std::array<uint32_t, 4> bits;
    for (size_t i = 0; i < bits.size(); ++i) bits[i] = uint32_t{packed[i]} << 16;
    LevelPowers powers;
    std::memcpy(powers.data(), bits.data(), sizeof bits);
    return powers;
}

std::vector<Levels> adapt_levels(std::span<const PackedPowers> hops) {
    std::vector<PackedPowers> peaks_ahead(hops.size());
    PeakFollower backward(recording_silence);
    for (size_t i = hops.size(); i-- > 0;)
        peaks_ahead[i] = pack_powers(backward.follow(unpack_powers(hops[i])));
    PeakFollower forward(recording_silence);
    std::vector<Levels> levels(hops.size());
    for (size_t i = 0; i < hops.size(); ++i) {
        const LevelPowers powers = unpack_powers(hops[i]);
        const LevelPowers ahead = unpack_powers(peaks_ahead[i]);
        LevelPowers peaks = forward.follow(powers);
        for (size_t band = 0; band < peaks.size(); ++band)
            peaks[band] = std::max(peaks[band], ahead[band]);
        levels[i] = forward.levels(powers, peaks);
    }
    return levels;
}

}  // namespace starwheel
