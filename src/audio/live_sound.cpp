#include "audio/live_sound.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace starwheel {

// An envelope's values at the times of past frames, joined by straight lines. The last one holds.
class LiveSound::History final : public Envelope {
public:
    History(const EnvelopeSpec& spec, double now_s) : spec_(spec), points_{{now_s, 0, 0}} {}

    [[nodiscard]] SoundFeature feature() const { return spec_.feature; }

    void append(double time_s, double elapsed_s, double target) {
        const Point last = points_.back();
        // A hit is an instant, so its value goes on rising until the attack is over.
        if (spec_.feature >= SoundFeature::kick) {
            is_rising_ = is_rising_ || target > 0;
            target = is_rising_ ? 1 : 0;
        }
        const double risen =
            elapsed_s >= spec_.attack_s ? 1 : last.value + elapsed_s / spec_.attack_s;
        const double value =
            std::max(released(last.value, elapsed_s, spec_.release_s), std::min(target, risen));
        is_rising_ = is_rising_ && value < 1;
        // After a step back in time, the old points would lie in the future.
        if (time_s < last.time_s) points_.clear();
        points_.push_back({time_s, value, last.area + elapsed_s * (last.value + value) / 2});
        // No star lives longer than this.
        constexpr double kept_s = 130;
        while (points_.front().time_s < time_s - kept_s) points_.pop_front();
    }

    [[nodiscard]] double at(double time_s) const override { return point_at(time_s).value; }
    [[nodiscard]] double integral(double time_s) const override {
        return time_s == 0 ? 0 : point_at(time_s).area;
    }
    [[nodiscard]] double time_of_most() const override { return 0; }

private:
    struct Point {
        double time_s;
        double value;
        double area;
    };

    [[nodiscard]] Point point_at(double time_s) const {
        const auto next =
            std::upper_bound(points_.begin(), points_.end(), time_s,
                             [](double at_s, const Point& point) { return at_s < point.time_s; });
        if (next == points_.begin()) return *next;
        const Point& from = next[-1];
        if (next == points_.end())
            return {time_s, from.value, from.area + from.value * (time_s - from.time_s)};
        const double share = (time_s - from.time_s) / (next->time_s - from.time_s);
        return {time_s, std::lerp(from.value, next->value, share),
                std::lerp(from.area, next->area, share)};
    }

    EnvelopeSpec spec_;
    std::deque<Point> points_;
    bool is_rising_ = false;
};

void LiveSound::push(std::span<const float> samples) {
    spectra_.push(samples, [&](const Spectrum& spectrum) {
        const Levels levels = peaks_.levels(spectrum.levels, peaks_.follow(spectrum.levels));
        const std::optional<Kick> kick = kick_detector_.push(spectrum);
        ++hops_;
        beat_tracker_.push(spectrum.flux,
                           kick ? static_cast<double>(hops_) - kick->time_s * hops_per_second : -1);
        const double period = beat_tracker_.period();

        const std::lock_guard lock(mutex_);
        for (size_t i = 0; i < levels.size(); ++i)
            heard_.levels[i] = heard_.is_new ? std::max(heard_.levels[i], levels[i]) : levels[i];
        heard_.is_new = true;
        heard_.has_kick = heard_.has_kick || kick;
        heard_.bpm = period > 0 ? 60 * hops_per_second / period : 0;
        heard_.beat_phase = beat_tracker_.phase();
    });
}

void LiveSound::advance(double time_s) {
    // The engine rounds times to the microsecond.
    time_s = std::round(time_s * 1e6) / 1e6;
    if (time_s == now_s_) return;
    // A seek takes no longer than a slow frame.
    const double elapsed_s = std::min(std::abs(time_s - std::exchange(now_s_, time_s)), 0.25);
    Heard heard;
    {
        const std::lock_guard lock(mutex_);
        heard = heard_;
        heard_.is_new = heard_.has_kick = false;
    }
    // A source that has stopped sending is silent.
    unheard_s_ = heard.is_new ? 0 : unheard_s_ + elapsed_s;
    if (unheard_s_ > 0.2) heard = {};
    const bool has_beat = count_beats(heard, elapsed_s);
    histories_.for_each([&](History& history) {
        const SoundFeature feature = history.feature();
        const bool is_hit = feature == SoundFeature::kick ? heard.has_kick : has_beat;
        history.append(time_s, elapsed_s,
                       feature < SoundFeature::kick
                           ? heard.levels[static_cast<size_t>(feature)] / 255.0
                           : (is_hit ? 1 : 0));
    });
}

bool LiveSound::count_beats(const Heard& heard, double elapsed_s) {
    present_bpm_ = heard.bpm;
    quiet_s_ = heard.levels[0] > 0 ? 0 : quiet_s_ + elapsed_s;
    const double step = elapsed_s * (heard.bpm > 0 ? heard.bpm : bpm()) / 60;
    beats_ += step;
    if (heard.bpm == 0) return false;
    // The count never jumps: it runs a little fast or slow until it is in step.
    const double behind = std::remainder(heard.beat_phase - beats_, 1);
    if (heard.is_new) beats_ += behind * std::min(step, 1.0);
    // A beat is known ahead, so the frame before it can show it.
    const double due = std::floor(beats_ + step);
    if (due <= last_beat_) return false;
    last_beat_ = due;
    return beats_ + step - due < 0.25 && quiet_s_ < 1;
}

double LiveSound::beats_at(double time_s) const {
    return beats_ + (time_s - now_s_) * (present_bpm_ > 0 ? present_bpm_ : bpm()) / 60;
}

std::shared_ptr<const Envelope> LiveSound::envelope(const EnvelopeSpec& spec) const {
    return histories_.find(spec, [&] { return std::make_shared<History>(spec, now_s_); });
}

void LiveSound::waveform(double /*from_s*/, double /*to_s*/, std::span<float> heights) const {
    std::fill(heights.begin(), heights.end(), 0.0F);
}

}  // namespace starwheel
