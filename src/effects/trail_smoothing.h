#pragma once

#include <cmath>

#include "base/curve.h"

namespace starwheel {

// The steepest change of a rate in a second, as a share of its fastest.
inline double steepness(const Rate& rate) {
    const std::vector<Track::Key>& keys = rate.curve().track().keys;
    const std::vector<double>& values = rate.curve().values();
    constexpr double instant_s = 1e-3;
    double most = 0;
    for (size_t i = 1; i < keys.size(); ++i) {
        const double span_s =
            keys[i - 1].ease == Ease::hold ? 0 : keys[i].time_s - keys[i - 1].time_s;
        most = std::max(most, std::abs(values[i] - values[i - 1]) / std::max(span_s, instant_s));
    }
    return most > 0 ? most / rate.fastest() : 0;
}

// A rate that surges within a trail would put a corner in it, wherever the star also moves in
// another way. Such a rate is spread evenly along the trail instead, whose two ends stay put.
struct TrailSpan {
    double head_s;
    double tail_s;

    // What to add to the rate's integral, this share of the way from the head to the tail.
    [[nodiscard]] double smoothing(const Rate& rate, double share) const {
        // A slower change than this bends a long trail gently, which is worth keeping.
        constexpr double longest_surge_s = 0.5;
        const double change =
            steepness(rate) * std::min(std::abs(head_s - tail_s), longest_surge_s);
        const double weight = std::clamp(2 * change - 0.5, 0.0, 1.0);
        if (weight == 0) return 0;
        return weight * (share * rate.integral(head_s, tail_s) -
                         rate.integral(head_s, std::lerp(head_s, tail_s, share)));
    }
};

}  // namespace starwheel
