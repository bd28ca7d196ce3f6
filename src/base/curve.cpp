#include "base/curve.h"

#include <cmath>
#include <numbers>

#include "base/sound.h"

namespace starwheel {
namespace {

constexpr double pi = std::numbers::pi;

double ease_value(const Track::Key& key, double x) {
    switch (key.ease) {
        case Ease::smooth:
            return (1 - std::cos(pi * x)) / 2;
        case Ease::linear:
            return x;
        case Ease::in:
            return x * x * x;
        case Ease::out:
            return 1 - (1 - x) * (1 - x) * (1 - x);
        case Ease::overshoot:
            return 1 - (1 - x) * (1 - x) * (1 - x - key.swing * x);
        case Ease::hold:
            break;
    }
    return x < 1 ? 0 : 1;
}

// The integral of that, from 0.
double ease_area(const Track::Key& key, double x) {
    const auto fourth = [](double value) { return value * value * value * value; };
    switch (key.ease) {
        case Ease::smooth:
            return (x - std::sin(pi * x) / pi) / 2;
        case Ease::linear:
            return x * x / 2;
        case Ease::in:
            return fourth(x) / 4;
        case Ease::out:
            return x - (1 - fourth(1 - x)) / 4;
        case Ease::overshoot:
            return x - (1 - fourth(1 - x)) / 4 + key.swing * x * x * (6 - 8 * x + 3 * x * x) / 12;
        case Ease::hold:
            break;
    }
    return 0;
}

}  // namespace

Track::Position Track::locate(double time_s) const {
    if (envelope) return {0, envelope->at(time_s), 0, 0};
    if (beats) time_s = beats->beats_at(time_s) * beat_s;
    // Times are rounded to the microsecond, and a frame that lands on a jump must come after it.
    constexpr double slack_s = 1e-6;
    const double first_s = keys.front().time_s;
    const double last_s = keys.back().time_s;
    const double laps = cycles ? std::floor((time_s + slack_s - first_s) / (last_s - first_s)) : 0;
    time_s -= laps * (last_s - first_s);
    const auto next =
        std::upper_bound(keys.begin() + 1, keys.end() - 1, time_s + slack_s,
                         [](double at_s, const Key& key) { return at_s < key.time_s; });
    const double from_s = next[-1].time_s;
    const double within_s = std::clamp(time_s, from_s, next->time_s);
    const bool reached = !cycles && time_s + slack_s >= next->time_s;
    return {static_cast<size_t>(next - keys.begin() - 1),
            reached              ? 1
            : within_s == from_s ? 0
                                 : (within_s - from_s) / (next->time_s - from_s),
            laps, time_s - within_s};
}

double Track::eased(const Position& position) const {
    return ease_value(keys[position.index], position.share);
}

CurvePoint farthest_after(const Track& track, std::span<const double> values, size_t index) {
    const Track::Key* const key = &track.keys[index];
    if (key->ease != Ease::overshoot) return {key[1].time_s, values[index + 1]};
    const double share = 1 - 2 * key->swing / (3 * (key->swing + 1));
    return {std::lerp(key->time_s, key[1].time_s, share),
            std::lerp(values[index], values[index + 1], ease_value(*key, share))};
}

CurvePoint extreme_of(const Track& track, std::span<const double> values, double sign) {
    if (track.envelope && sign * values[1] > sign * values[0])
        return {track.envelope->time_of_most(), values[1]};
    CurvePoint extreme{track.keys.empty() ? 0 : track.keys.front().time_s, values.front()};
    const auto offer = [&](CurvePoint point) {
        if (sign * point.value > sign * extreme.value) extreme = point;
    };
    for (size_t i = 1; i < values.size(); ++i) {
        offer(farthest_after(track, values, i - 1));
        offer({track.keys[i].time_s, values[i]});
    }
    return extreme;
}

void limit_overshoots(Track& track, std::span<const double> values, double least, double most) {
    for (size_t i = 0; i + 1 < values.size(); ++i) {
        double& swing = track.keys[i].swing;
        const auto leaves_range = [&] {
            const double farthest = farthest_after(track, values, i).value;
            return farthest < least || farthest > most;
        };
        while (swing > 0 && leaves_range()) swing = std::max(0.0, swing - 0.125);
    }
}

void mix(double from, double to, double share, double& out) {
    out = std::lerp(from, to, share);
}

void mix(Color from, Color to, double share, Color& out) {
    for (uint8_t Color::*channel : {&Color::red, &Color::green, &Color::blue})
        out.*channel = static_cast<uint8_t>(std::clamp(
            std::lround(from.*channel + share * (to.*channel - from.*channel)), 0L, 255L));
}

void mix(const Colors& from, const Colors& to, double share, Colors& out) {
    out.resize(from.size());
    for (size_t i = 0; i < out.size(); ++i) mix(from[i], to[i], share, out[i]);
}

Rate::Rate(Curve<double> curve) : curve_(std::move(curve)), sums_{0} {
    for (size_t i = 0; i + 1 < curve_.values().size(); ++i)
        sums_.push_back(sums_.back() + after_key(i, 1));
    // What is only rounding would pass for a slow drift.
    if (std::abs(sums_.back()) < 1e-9) sums_.back() = 0;
}

double Rate::after_key(size_t index, double share) const {
    const Track::Key* const key = &curve_.track().keys[index];
    const double* const value = &curve_.values()[index];
    return (key[1].time_s - key->time_s) *
           (*value * share + (value[1] - *value) * ease_area(*key, share));
}

double Rate::since_first_key(double time_s) const {
    if (const Envelope* const envelope = curve_.track().envelope.get()) {
        const std::vector<double>& ends = curve_.values();
        return ends[0] * time_s + (ends[1] - ends[0]) * envelope->integral(time_s);
    }
    const Track::Position at = curve_.track().locate(time_s);
    return at.laps * sums_.back() + sums_[at.index] + after_key(at.index, at.share) +
           at.beyond_s * curve_.values()[at.index + (at.beyond_s > 0 ? 1 : 0)];
}

double Rate::mean() const {
    const Track& track = curve_.track();
    if (track.envelope) return (curve_.values().front() + curve_.values().back()) / 2;
    if (!track.cycles) return curve_.values().back();
    return sums_.back() / (track.keys.back().time_s - track.keys.front().time_s);
}

double Rate::fastest() const {
    return std::max(std::abs(curve_.most()), std::abs(curve_.least()));
}

}  // namespace starwheel
