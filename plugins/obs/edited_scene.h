#pragma once

#include <starwheel/starwheel.hpp>

#include "obs/settings.h"

namespace starwheel::obs_plugin {

// A scene with the user's text, logo, palette and values.
struct EditedScene {
    Scene scene;
    std::vector<Control> controls;
    bool has_countdown = false;
};

// After an error the result still has the controls, if the scene could be read.
Result<EditedScene> open_edited(const std::string& name, const SceneEdits& edits);

}  // namespace starwheel::obs_plugin
