#include "audio/live_beats.h"

#include <algorithm>
#include <cmath>

#include "audio/spectrum.h"

namespace starwheel {

void LiveBeatTracker::push(float flux, double kick_hops_ago) {
    accents_.push_back(flux);
    if (kick_hops_ago >= 0)
        add_kick_accent(accents_, static_cast<double>(accents_.size()) - kick_hops_ago + 0.5, 30);
    if (period_ > 0) phase_ = std::fmod(phase_ + 1 / period_, 1);
    if (++hops_ < hops_per_second / 2) return;
    hops_ = 0;
    judge();
}

void LiveBeatTracker::judge() {
    constexpr ptrdiff_t kept = ptrdiff_t{8} * hops_per_second;
    if (std::ssize(accents_) > kept) accents_.erase(accents_.begin(), accents_.end() - kept);
    if (std::ssize(accents_) < kept / 4) return;
    // Scores are averaged over a few seconds, so that a fill does not change the tempo.
    const TempoScores scores = scorer_.score(accents_);
    for (size_t i = 0; i < tempo_count; ++i) scores_[i] += 0.2F * (scores[i] + 1e-9F - scores_[i]);
    const auto best =
        static_cast<size_t>(std::max_element(scores_.begin(), scores_.end()) - scores_.begin());
    // Eight seconds of noise score higher by chance than a whole recording does.
    period_ = scores_[best] > 1.3F * least_tempo_score ? beat_period(best) : 0;
    if (period_ == 0) return;
    const double first_hop = find_beat_phase(accents_, period_).first_hop;
    phase_ = std::fmod((static_cast<double>(accents_.size()) + 0.5 - first_hop) / period_, 1);
}

}  // namespace starwheel
