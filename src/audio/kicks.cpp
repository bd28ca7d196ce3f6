#include "audio/kicks.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "audio/levels.h"

namespace starwheel {

namespace {

// Hits that are closer than this are one.
constexpr double least_kick_gap_s = 0.06;

float log_odds(float probability) {
    return std::log(std::max(probability, 1e-6F) / std::max(1 - probability, 1e-6F));
}

}  // namespace

std::vector<double> likely_kick_times(std::span<const Kick> kicks) {
    // A drum repeats. A lone hit may be the abrupt start of any low sound.
    const float least_usual = kicks.size() < 4 ? 4 : 0.7F;
    constexpr size_t reach = 24;
    std::vector<double> times_s;
    std::vector<float> nearby;
    for (size_t i = 0; i < kicks.size(); ++i) {
        nearby.clear();
        for (size_t other = i - std::min(i, reach); other < std::min(i + reach, kicks.size());
             ++other)
            nearby.push_back(log_odds(kicks[other].probability));
        const auto usual = nearby.begin() + static_cast<ptrdiff_t>(nearby.size() * 3 / 4);
        std::nth_element(nearby.begin(), usual, nearby.end());
        if (*usual > least_usual && log_odds(kicks[i].probability) > 0.6F * *usual - 2)
            times_s.push_back(kicks[i].time_s);
    }
    return times_s;
}

KickDetector::KickDetector(Mode mode)
    : mode_(mode),
      finder_(mode == Mode::live ? live_silence : recording_silence),
      history_(kick_history, finder_.push({})) {
    const bool is_live = mode == Mode::live;
    network_.lags = is_live ? std::span<const size_t>(live_kick_lags) : recording_kick_lags;
    for (const int8_t weight : is_live ? live_kick_weights() : recording_kick_weights())
        network_.weights.push_back(static_cast<float>(weight) * KickNetwork::weight_step);
}

float KickDetector::judge(const Spectrum& spectrum) {
    std::copy(history_.begin() + 1, history_.end(), history_.begin());
    history_.back() = finder_.push(spectrum);
    // Nothing is a kick whose low end stays 26 dB under the peak, however it is shaped.
    const auto& after = history_[kick_history - (mode_ == Mode::live ? 1 : 12)].powers;
    const float low = *std::max_element(after.begin(), after.begin() + spectrum.low_quick.size());
    if (low < history_.back().peak - 6) return 0;
    network_.gather(history_, pass_);
    network_.run(pass_);
    return pass_.probability;
}

std::optional<Kick> KickDetector::push(const Spectrum& spectrum) {
    const float probability = judge(spectrum);
    ++hops_;
    std::optional<Kick> kick =
        mode_ == Mode::live ? pick_at_once(probability) : pick_middle(probability);
    if (!kick || kick->time_s < last_kick_s_ + least_kick_gap_s) return std::nullopt;
    last_kick_s_ = kick->time_s = std::max(kick->time_s, 0.0);
    return kick;
}

// A hit must come near the odds of the song's recent kicks.
std::optional<Kick> KickDetector::pick_at_once(float probability) {
    const float odds = log_odds(probability);
    recent_odds_ = std::max({recent_odds_ - 0.004F, odds, 0.0F});
    if (odds < std::max(0.45F * recent_odds_, 0.8F)) return std::nullopt;
    return Kick{(static_cast<double>(hops_) - 2.5) / hops_per_second, probability};
}

// The kick is in the middle of a run of likely hops.
std::optional<Kick> KickDetector::pick_middle(float probability) {
    if (probability > 0.15F) {
        best_ = std::max(best_, probability);
        weight_ += probability;
        moment_ +=
            probability * (static_cast<double>(hops_) - recording_kick_lag) / hops_per_second;
        return std::nullopt;
    }
    if (weight_ == 0) return std::nullopt;
    const Kick kick{std::exchange(moment_, 0) / std::exchange(weight_, 0), std::exchange(best_, 0)};
    return kick.probability > 0.35F ? std::optional(kick) : std::nullopt;
}

}  // namespace starwheel
