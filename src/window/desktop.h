// Where the systems' desktops differ in ways that SDL does not hide.
#pragma once

#include "window/window.h"

namespace starwheel {

struct VideoSetup {
    bool draws_in_software = false;
    bool has_vsync = false;
};
// Sets SDL's hints, before it starts. Empty if there is no display.
std::optional<VideoSetup> choose_video_driver(const WindowRequest& request);

// The largest size for a new window that is centred on a monitor, counted from 0.
Size room_for_window(int monitor);

// Whether a screensaver must hide all else by itself, where elsewhere a daemon does.
bool screensaver_covers_desktop();

}  // namespace starwheel
