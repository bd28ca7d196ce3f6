#pragma once

#include <deque>
#include <optional>

namespace starwheel::frei0r {

// How fast the scene runs by the host's clock. A plugin is told each frame's phase but not its
// keyframes, so this is found from the frames so far.
class PaceMeter {
public:
    // Over the last half second, less its longest step, which may be a cut. It is 0 for the first
    // frames after a seek.
    double measure(double host_s, double scene_s, double loop_s);

private:
    struct Times {
        double host_s;
        double scene_s;
    };

    std::optional<Times> last_;
    std::deque<Times> steps_;
};

}  // namespace starwheel::frei0r
