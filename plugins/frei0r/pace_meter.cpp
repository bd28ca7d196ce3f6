#include "frei0r/pace_meter.h"

#include <algorithm>
#include <cmath>

namespace starwheel::frei0r {

double PaceMeter::measure(double host_s, double scene_s) {
    constexpr double window_s = 0.5;
    constexpr double seek_s = 3;
    constexpr size_t fewest_frames = 4;
    auto& frames = scene_by_host_;
    // Another phase at the same time means that the keyframes were edited.
    if (const auto same = frames.find(host_s); same != frames.end() && same->second != scene_s)
        frames.clear();
    frames[host_s] = scene_s;
    while (true) {
        const auto first = frames.begin();
        const auto last = std::prev(frames.end());
        const auto farthest = host_s - first->first > last->first - host_s ? first : last;
        if (std::abs(farthest->first - host_s) <=
            (frames.size() > fewest_frames ? window_s : seek_s))
            break;
        frames.erase(farthest);
    }
    if (frames.size() < fewest_frames) return 0;

    double travel_s = 0;
    double cut_s = 0;
    double cut_host_s = 0;
    for (auto from = frames.begin(), to = std::next(from); to != frames.end(); from = to++) {
        const double step_s = std::abs(to->second - from->second);
        travel_s += step_s;
        if (step_s <= cut_s) continue;
        cut_s = step_s;
        cut_host_s = to->first - from->first;
    }
    const double span_s = frames.rbegin()->first - frames.begin()->first;
    return std::copysign((travel_s - cut_s) / std::max(span_s - cut_host_s, 1e-6),
                         frames.rbegin()->second - frames.begin()->second);
}

}  // namespace starwheel::frei0r
