#include "frei0r/pace.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace starwheel::frei0r {

double PaceMeter::measure(double host_s, double scene_s, double loop_s) {
    constexpr double window_s = 0.5;
    // With a thread each, MLT's instances see one frame in several.
    constexpr double longest_step_s = 1;
    constexpr size_t fewest_steps = 3;
    const Times last =
        std::exchange(last_, Times{host_s, scene_s}).value_or(Times{host_s, scene_s});
    const double host_step_s = host_s - last.host_s;
    const double scene_step_s = scene_s - last.scene_s;
    if (host_step_s < 0 || host_step_s > longest_step_s) {
        steps_.clear();
    } else if (host_step_s > 0) {
        steps_.push_back({host_step_s, std::abs(loop_s > 0 ? std::remainder(scene_step_s, loop_s)
                                                           : scene_step_s)});
    }

    Times total{0, 0};
    size_t count = 0;
    for (auto step = steps_.rbegin();
         step != steps_.rend() && (count < fewest_steps || total.host_s < window_s);
         ++step, ++count)
        total = {total.host_s + step->host_s, total.scene_s + step->scene_s};
    steps_.erase(steps_.begin(), steps_.end() - static_cast<ptrdiff_t>(count));
    if (count < fewest_steps) return 0;
    const Times cut = std::ranges::max(steps_, {}, &Times::scene_s);
    return std::max(total.scene_s - cut.scene_s, 0.0) / std::max(total.host_s - cut.host_s, 1e-6);
}

}  // namespace starwheel::frei0r
