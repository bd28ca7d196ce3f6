#pragma once

#include <optional>
#include <vector>

#include "frei0r/error_frame.h"
#include "frei0r/host_time.h"
#include "frei0r/loaded_scene.h"

namespace starwheel::frei0r {

// One clip or effect in a host. Hosts set every value again before each frame, and one at a time,
// so nothing is loaded until a frame is asked for.
class Instance {
public:
    Instance(const Surface& surface, TimeUnit host_unit)
        : surface_(surface), host_unit_(host_unit) {}

    // Writes every pixel. `video` is read only by an overlay, and may be `out`.
    void update(double host_time, const uint8_t* video, uint8_t* out);

    Settings settings;

private:
    // Returns the problem, if there is one.
    std::string draw(double host_time, const uint8_t* video, uint8_t* out);

    Surface surface_;
    TimeUnit host_unit_;
    HostClock clock_;
    std::optional<LoadedScene> loaded_;
    std::vector<uint8_t> scene_;  // For a host that filters in place.
    ErrorFrame error_frame_;
};

}  // namespace starwheel::frei0r
