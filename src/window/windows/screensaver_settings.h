#pragma once

#include "window/window.h"

namespace starwheel {

// They are kept in the user's part of the registry.
struct ScreensaverSettings {
    std::string scene = screensaver_scene;  // A preset's name, or a file's whole path.
    int fps = screensaver_fps;

    [[nodiscard]] SceneRequest scene_request() const;
};

ScreensaverSettings load_screensaver_settings();

// Shows the dialog over the window with that number, or over none for 0.
void edit_screensaver_settings(int64_t parent);

}  // namespace starwheel
