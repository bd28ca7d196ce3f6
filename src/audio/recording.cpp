#include "audio/recording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "audio/tempo.h"

namespace starwheel {
namespace {

// A change in the sound shows most in the spectrum that ends this long after it.
constexpr double spectrum_delay_hops = 1.5;

// The number of that spectrum, with a fraction.
double hop_showing(double time_s) {
    return time_s * hops_per_second + spectrum_delay_hops - 1;
}

size_t nearest_hop(double time_s, size_t hops) {
    return std::min(static_cast<size_t>(std::lround(hop_showing(time_s))), hops - 1);
}

std::vector<uint8_t> amplitudes_of(std::span<const PackedPowers> hops) {
    float most = recording_silence * 100;
    for (const PackedPowers& hop : hops) most = std::max(most, unpack_powers(hop)[0]);
    std::vector<uint8_t> amplitudes(hops.size());
    for (size_t i = 0; i < hops.size(); ++i)
        amplitudes[i] = static_cast<uint8_t>(255 * std::sqrt(unpack_powers(hops[i])[0] / most));
    return amplitudes;
}

// Kicks and snares mark the beat better than other sounds do, so they count for more.
Beats beats_of(std::vector<float> accents, std::span<const Levels> levels,
               std::span<const double> kicks_s) {
    std::vector<uint8_t> kicks(levels.size());
    std::vector<uint8_t> snares(levels.size());
    for (size_t hop = 3; hop + 1 < levels.size(); ++hop) {
        const auto rise = [&](SoundFeature feature) {
            const auto band = static_cast<size_t>(feature);
            const int before = std::max(levels[hop - 2][band], levels[hop - 3][band]);
            return std::max(levels[hop + 1][band] - before, 0);
        };
        snares[hop] =
            static_cast<uint8_t>(rise(SoundFeature::mid) * rise(SoundFeature::treble) / 255);
    }
    for (const double time_s : kicks_s) {
        add_kick_accent(accents, hop_showing(time_s), 50);
        const size_t hop = nearest_hop(time_s, kicks.size());
        kicks[hop] = 1;
        std::fill(snares.data() + hop - std::min<size_t>(hop, 3),
                  snares.data() + std::min(hop + 4, snares.size()), 0);
    }
    for (size_t hop = 0; hop < snares.size(); ++hop)
        accents[hop] += 0.5F * static_cast<float>(snares[hop]);
    return find_beats({accents, kicks, snares});
}

}  // namespace

Error recording_too_long() {
    return {fmt::format("a sound lasts at most {} hours", max_recording_hours)};
}

double Recording::level_at(size_t band, double time_s) const {
    return levels_[nearest_hop(time_s, levels_.size())][band] / 255.0;
}

void Recording::set_beats(Beats beats) {
    std::vector<double>& times_s = beats.times_s;
    for (double& time_s : times_s) time_s -= hop_showing(0) / hops_per_second;
    const double beat_s = beats.bpm > 0 ? 60 / beats.bpm : 0;
    // A song that starts on a beat may be found to have it just before its start.
    if (!times_s.empty() && times_s.front() - beat_s > -0.03)
        times_s.insert(times_s.begin(), times_s.front() - beat_s);
    // When the sound repeats, its last beat stretches or shrinks to meet its first.
    while (!times_s.empty() && (times_s.back() >= length_s_ ||
                                times_s.back() > length_s_ + times_s.front() - beat_s / 2))
        times_s.pop_back();
    for (size_t i = 0; i < times_s.size(); ++i) {
        const double time_s = std::max(times_s[i], 0.0);
        double loudest = 0;
        for (int hop = 0; hop < 8; ++hop)
            loudest = std::max(loudest, level_at(0, time_s + 1.0 * hop / hops_per_second));
        if (loudest == 0) continue;
        if (heard_beats_s_.empty()) first_beat_ = i;
        heard_beats_s_.push_back(time_s);
    }
    if (!heard_beats_s_.empty()) beats_ = std::move(beats);
}

double Recording::first_beat_s() const {
    return heard_beats_s_.empty() ? 0 : heard_beats_s_.front();
}

double Recording::beats_at(double time_s) const {
    const std::vector<double>& times_s = beats_.times_s;
    if (times_s.empty()) return 0;
    const auto first = static_cast<double>(first_beat_);
    if (time_s < times_s.front()) return (time_s - times_s.front()) * beats_.bpm / 60 - first;
    const double repeats = std::floor((time_s - times_s.front()) / length_s_);
    time_s -= repeats * length_s_;
    const auto next = std::upper_bound(times_s.begin() + 1, times_s.end(), time_s);
    const double next_s = next != times_s.end() ? *next : times_s.front() + length_s_;
    return repeats * static_cast<double>(times_s.size()) +
           static_cast<double>(next - times_s.begin() - 1) +
           (time_s - next[-1]) / (next_s - next[-1]) - first;
}

std::shared_ptr<const Envelope> Recording::envelope(const EnvelopeSpec& spec) const {
    const std::vector<double>& hits_s =
        spec.feature == SoundFeature::kick ? kicks_s_ : heard_beats_s_;
    const auto peak_between = [&](double from_s, double to_s) -> double {
        if (spec.feature < SoundFeature::kick)
            return level_at(static_cast<size_t>(spec.feature), from_s);
        const auto hit = std::lower_bound(hits_s.begin(), hits_s.end(), from_s);
        return hit != hits_s.end() && *hit < to_s ? 1 : 0;
    };
    // A song dies away, and a loop or a cut does not.
    const auto last_second =
        std::span(levels_).last(std::min<size_t>(levels_.size(), hops_per_second));
    const bool has_ending = std::all_of(last_second.begin(), last_second.end(),
                                        [](const Levels& levels) { return levels[0] < 64; });
    return envelopes_.find(
        spec, [&] { return make_envelope(spec, length_s_, has_ending, peak_between); });
}

void Recording::waveform(double from_s, double to_s, std::span<float> heights) const {
    const double part_s = (to_s - from_s) / static_cast<double>(heights.size());
    const double hops = std::clamp(part_s, 0.0, length_s_) * hops_per_second;
    for (size_t i = 0; i < heights.size(); ++i) {
        const double start_s = std::max(from_s + part_s * static_cast<double>(i), 0.0);
        const auto first = static_cast<size_t>(std::fmod(start_s, length_s_) * hops_per_second);
        uint8_t most = 0;
        for (size_t hop = first; hop <= first + static_cast<size_t>(hops); ++hop)
            most = std::max(most, amplitudes_[hop % amplitudes_.size()]);
        heights[i] = static_cast<float>(most) / 255;
    }
}

Failure RecordingAnalyser::push(std::span<const float> samples) {
    frames_ += static_cast<int64_t>(samples.size()) / format_.channels;
    if (frames_ > int64_t{max_recording_hours} * 3600 * format_.rate) return recording_too_long();
    analyse(samples);
    return std::nullopt;
}

void RecordingAnalyser::analyse(std::span<const float> samples) {
    spectra_.push(samples, [&](const Spectrum& spectrum) {
        powers_.push_back(pack_powers(spectrum.levels));
        accents_.push_back(spectrum.flux);
        if (const auto kick = kick_detector_.push(spectrum)) kicks_.push_back(*kick);
    });
}

Result<std::shared_ptr<const Recording>> RecordingAnalyser::finish() {
    if (frames_ == 0) return Error{"the sound is empty"};
    const double length_s = static_cast<double>(frames_) / format_.rate;
    if (length_s * hops_per_second < 1) return Error{"a sound lasts at least 0.01 s"};
    // Silence after the end lets the last kick be judged.
    const size_t hops = powers_.size() + 1;
    analyse(std::vector<float>(static_cast<size_t>(format_.rate / 5) *
                               static_cast<size_t>(format_.channels)));
    powers_.resize(hops);
    accents_.resize(hops);

    auto recording = std::make_shared<Recording>();
    recording->length_s_ = length_s;
    recording->levels_ = adapt_levels(powers_);
    recording->amplitudes_ = amplitudes_of(powers_);
    powers_ = std::vector<PackedPowers>();
    recording->is_silent_ = std::all_of(recording->levels_.begin(), recording->levels_.end(),
                                        [](const Levels& levels) { return levels[0] == 0; });
    std::erase_if(kicks_, [&](const Kick& kick) { return kick.time_s >= length_s; });
    recording->kicks_s_ = likely_kick_times(kicks_);
    recording->set_beats(beats_of(std::move(accents_), recording->levels_, recording->kicks_s_));
    return std::shared_ptr<const Recording>(std::move(recording));
}

}  // namespace starwheel
