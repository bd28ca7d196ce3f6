#pragma once

#include <starwheel/starwheel.hpp>
#include <string>

#include "frei0r/description.h"
#include "frei0r/surface.h"
#include "frei0r/watch.h"

namespace starwheel::frei0r {

// A scene made ready for one choice of settings, or the reason why it cannot be.
class Take {
public:
    Take(Settings settings, const Surface& surface);

    // Whether it still stands for these settings and for its files.
    [[nodiscard]] bool is_current(const Settings& now) const;

    // Empty if the renderer is ready.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    [[nodiscard]] Renderer& renderer() { return renderer_; }

    [[nodiscard]] double scene_time(double host_s, double phase) const;

private:
    std::string prepare(const Surface& surface);

    Settings settings_;
    Watch watch_;
    Renderer renderer_;
    std::string problem_;
};

}  // namespace starwheel::frei0r
