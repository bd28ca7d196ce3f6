#pragma once

#include "export/output.h"
#include "live/player_session.h"

namespace starwheel {

// The screensaver's defaults.
inline constexpr const char* screensaver_scene = "cruise";
inline constexpr int screensaver_fps = 30;

struct WindowRequest {
    enum class Kind { player, designer, screensaver };

    Kind kind = Kind::player;
    LiveRequest live = {};
    bool full_screen = false;
    std::optional<int> monitor = {};           // From 1.
    std::optional<uint64_t> host_window = {};  // A screensaver's.
    std::optional<double> most_fps = {};
    bool muted = false;
    // A part of the name of the sound input to follow; empty for the system's default.
    std::optional<std::string> listen_to = {};
};

// Each returns when its window closes, or when `interrupted` is set.
Failure run_player(const WindowRequest& request, const Cancel& interrupted);
Failure run_designer(const WindowRequest& request, const Cancel& interrupted);
Failure run_screensaver(const WindowRequest& request, const Cancel& interrupted);

}  // namespace starwheel
