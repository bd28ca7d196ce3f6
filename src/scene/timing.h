#pragma once

#include <string>
#include <vector>

#include "scene/scene.h"

namespace starwheel {

// A scene's size, rate and loop as every front end uses them.
struct Timing {
    Size size;
    FrameRate fps;
    int64_t loop_frames = 0;  // 0 never repeats.

    [[nodiscard]] double loop_s() const { return fps.seconds(loop_frames); }
    // What a render writes unless told otherwise.
    [[nodiscard]] int64_t default_frames() const;
    [[nodiscard]] double time_of(int64_t frame) const;
    // The same moment within the first loop, to the microsecond.
    [[nodiscard]] double reduce(double time_s) const;
};

Timing timing_of(const Scene& scene);

// Where the scene cannot be just as asked, and the values used instead.
std::vector<std::string> notes_on(const Scene& scene);

// Refuses a scene that cycles faster than is safe to watch, unless it allows that.
Failure check_cycles(const Scene& scene);

}  // namespace starwheel
