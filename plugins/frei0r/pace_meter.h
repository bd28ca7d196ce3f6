#pragma once

#include <map>

namespace starwheel::frei0r {

// How fast the scene runs by the host's clock. A plugin is told each frame's phase but not its
// keyframes, so this is found from the frames so far. MLT's threads bring them out of order.
class PaceMeter {
public:
    // Over the nearest half second, less its longest step, which may be a cut. It is 0 for the
    // first three frames after a seek. It is negative if the scene runs mostly backward. The
    // scene's time must not be wrapped.
    double measure(double host_s, double scene_s);

private:
    std::map<double, double> scene_by_host_;
};

}  // namespace starwheel::frei0r
