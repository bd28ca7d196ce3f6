#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "audio/kick_network.h"

namespace starwheel {

struct Kick {
    double time_s;
    float probability;
};

// The times of the kicks that a recording's detector found, less those that are far less likely
// than the song's usual ones. Such a hit is another instrument.
std::vector<double> likely_kick_times(std::span<const Kick> kicks);

// Finds kick drums in a stream of spectra.
class KickDetector {
public:
    enum class Mode { recording, live };
    explicit KickDetector(Mode mode);

    // Returns a kick about 25 ms after it began if it is live, and 200 ms in a recording.
    std::optional<Kick> push(const Spectrum& spectrum);

private:
    float judge(const Spectrum& spectrum);
    std::optional<Kick> pick_at_once(float probability);
    std::optional<Kick> pick_middle(float probability);

    Mode mode_;
    KickFeatureFinder finder_;
    KickNetwork network_;
    KickNetwork::Pass pass_ = {};
    std::vector<KickFeatures> history_;
    int64_t hops_ = 0;
    double last_kick_s_ = -1;
    float recent_odds_ = 0;  // The highest logarithm of the odds, which fades.
    // Of the run of likely hops that is going on: the highest probability, their sum, and the sum
    // of their products with time.
    float best_ = 0;
    double weight_ = 0;
    double moment_ = 0;
};

}  // namespace starwheel
