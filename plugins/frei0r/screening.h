#pragma once

#include <starwheel/starwheel.hpp>
#include <string>

#include "frei0r/surface.h"

namespace starwheel::frei0r {

// What is screened at once, played at one pace: a short loop, or a part of any other scene.
struct Stretch {
    double pace = 0;
    bool is_whole_loop = true;
    double from_s = 0;

    static Stretch around(double scene_s, double pace, double loop_s);
    bool operator==(const Stretch&) const = default;
};

// Why the stretch flashes, or nothing. `identity` tells its scene from all others. Verdicts are
// shared, since MLT makes an instance for each thread and for each thumbnail.
std::string verdict_on(const Stretch& stretch, Renderer& renderer, const std::string& identity,
                       const Surface& surface);

}  // namespace starwheel::frei0r
