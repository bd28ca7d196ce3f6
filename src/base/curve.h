#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/color.h"

namespace starwheel {

class Envelope;
class Sound;

// How a value goes from one key to the next.
enum class Ease { smooth, linear, in, out, overshoot, hold };

// The times of a curve's keys, in order. A cycle repeats from its first key to its last, and any
// other track keeps its end values outside them.
struct Track {
    struct Key {
        double time_s;
        Ease ease;
        // How hard `Ease::overshoot` swings. This much goes a tenth too far, and 0 is `Ease::out`.
        double swing = 1.70158;

        bool operator==(const Key&) const = default;
    };
    // `share` of the way from key `index` to the next, after `laps` cycles and `beyond_s` past an
    // end.
    struct Position {
        size_t index;
        double share;
        double laps;
        double beyond_s;
    };

    std::vector<Key> keys;
    bool cycles = false;
    // With this there are two keys, and it gives the share of the way from one to the other. They
    // are as far apart as its quickest rise takes.
    std::shared_ptr<const Envelope> envelope = {};
    // With this, time is counted in its beats, each of which stands for `beat_s`.
    std::shared_ptr<const Sound> beats = {};
    double beat_s = 0;

    bool operator==(const Track&) const = default;
    [[nodiscard]] Position locate(double time_s) const;
    [[nodiscard]] double eased(const Position& position) const;
};

// A curve's value at a time.
struct CurvePoint {
    double time_s;
    double value;
};
// Where the way from key `index` to the next ends up farthest: at that next key, or where it
// overshoots.
CurvePoint farthest_after(const Track& track, std::span<const double> values, size_t index);
// The highest point of a curve, or with a `sign` of -1 the lowest.
CurvePoint extreme_of(const Track& track, std::span<const double> values, double sign);
// Weakens each overshoot that would leave the range, in which the values themselves lie.
void limit_overshoots(Track& track, std::span<const double> values, double least, double most);

void mix(double from, double to, double share, double& out);
void mix(Color from, Color to, double share, Color& out);
// The lists have one length.
void mix(const Colors& from, const Colors& to, double share, Colors& out);

// An animatable parameter: its value as a function of seconds into the loop.
template <class T>
class Curve {
public:
    Curve(T constant) : values_{std::move(constant)} {}
    // With at least two keys and a value for each, or with no keys and one value.
    Curve(Track track, std::vector<T> values)
        : track_(std::move(track)), values_(std::move(values)) {}

    [[nodiscard]] bool is_constant() const { return track_.keys.empty(); }
    [[nodiscard]] const Track& track() const { return track_; }
    [[nodiscard]] const std::vector<T>& values() const { return values_; }
    // To change the values and keep their times. Their number must stay.
    [[nodiscard]] std::span<T> editable_values() { return values_; }

    // Of numbers only. These allow for overshoots.
    [[nodiscard]] double most() const { return extreme_of(track_, values_, 1).value; }
    [[nodiscard]] double least() const { return extreme_of(track_, values_, -1).value; }
    [[nodiscard]] double time_of_most() const { return extreme_of(track_, values_, 1).time_s; }

    [[nodiscard]] T at(double time_s) const {
        T value;
        read(time_s, value);
        return value;
    }
    // Into memory that the caller keeps.
    void read(double time_s, T& value) const {
        if (is_constant()) {
            value = values_.front();
        } else {
            const Track::Position at = track_.locate(time_s);
            mix(values_[at.index], values_[at.index + 1], track_.eased(at), value);
        }
    }

private:
    Track track_;
    std::vector<T> values_;
};

// A parameter in units per second. Effects move only by its integral, so that a frame never depends
// on the frames before it.
class Rate {
public:
    Rate(double per_second) : curve_(per_second) {}
    Rate(Curve<double> curve);

    [[nodiscard]] double integral(double from_s, double to_s) const {
        if (curve_.is_constant()) return curve_.values().front() * (to_s - from_s);
        return since_first_key(to_s) - since_first_key(from_s);
    }

    // The same for a batch, in a loop that is vectorised when the rate is constant.
    template <size_t count>
    void integrals(const double (&from_s)[count], const double (&to_s)[count],
                   double (&sums)[count]) const {
        const double rate = curve_.values().front();
        for (size_t i = 0; i < count; ++i) sums[i] = rate * (to_s[i] - from_s[i]);
        for (size_t i = 0; !curve_.is_constant() && i < count; ++i)
            sums[i] = integral(from_s[i], to_s[i]);
    }

    [[nodiscard]] const Curve<double>& curve() const { return curve_; }
    // Over a cycle, or at the end of a track that has none. Halfway, if it follows a sound.
    [[nodiscard]] double mean() const;
    // Without its sign.
    [[nodiscard]] double fastest() const;
    [[nodiscard]] bool is_still() const { return fastest() == 0; }

private:
    [[nodiscard]] double since_first_key(double time_s) const;
    [[nodiscard]] double after_key(size_t index, double share) const;

    Curve<double> curve_;
    std::vector<double> sums_;  // The integral up to each key.
};

}  // namespace starwheel
