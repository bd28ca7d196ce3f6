#pragma once

#include <starwheel/starwheel.hpp>
#include <string>

#include "frei0r/description.h"
#include "frei0r/pace_meter.h"
#include "frei0r/surface.h"
#include "platform/file_watcher.h"

namespace starwheel::frei0r {

// A scene made ready for one choice of settings, or the reason why it cannot be.
class LoadedScene {
public:
    LoadedScene(Settings settings, const Surface& surface);

    // Whether it still stands for these settings and for its files.
    [[nodiscard]] bool is_current(const Settings& now) const;

    // Empty if the renderer is ready.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    [[nodiscard]] Renderer& renderer() { return renderer_; }

    [[nodiscard]] double scene_time(double host_s, double phase) const;
    // Why this frame is not safe to show, or nothing. Call it once a frame.
    const std::string& check_flashing(double host_s, double phase);

private:
    std::string prepare();
    [[nodiscard]] double unwrapped_time(double host_s, double phase) const;

    Settings settings_;
    Surface surface_;
    FileWatcher watcher_;
    Renderer renderer_;
    double safe_pace_ = 0;  // Up to this, the scene is known to pass.
    std::string problem_;

    PaceMeter meter_;
    std::string refusal_;
    double refused_s_ = 0;
};

}  // namespace starwheel::frei0r
