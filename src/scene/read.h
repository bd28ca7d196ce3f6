#pragma once

#include <string>

#include "scene/scene.h"

namespace starwheel {

// Checks every key and value. `origin` names the text in messages.
Result<Scene> read_scene(std::string text, std::string origin);

}  // namespace starwheel
