#pragma once

#include <string>

#include "scene/scene.h"

namespace starwheel {

// Whether a SCENE argument names a file: it has a '/' or ends in ".toml", or it is no preset and
// such a file exists.
bool names_a_file(const std::string& argument);

Result<Scene> load_scene(const std::string& argument);

// Prepares the scene with the images that it names, and returns their paths.
Result<std::vector<std::string>> load_assets(Scene& scene);

}  // namespace starwheel
