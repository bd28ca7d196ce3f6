#pragma once

#include <string>

#include "scene/scene.h"

namespace starwheel {

// Checks every key and value. `origin` names the text in messages.
Result<Scene> read_scene(std::string text, std::string origin);

// The same for text that is parsed already.
Result<Scene> read_scene(std::string text, SourceMap map, std::string origin);

Failure check_scene_bytes(size_t count, const std::string& origin);

// Refuses layers that cannot go together. `read_scene` does not, since an override may part them.
Failure check_layers(const Scene& scene);

// The last step before drawing, after any overrides: makes curves from `scene.sound`, checks the
// values together, and loads images.
Failure prepare_scene(Scene& scene, AssetLoader load);

}  // namespace starwheel
