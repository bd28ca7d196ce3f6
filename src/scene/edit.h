#pragma once

#include <string_view>

#include "scene/scene.h"

// Changes go into the scene's text, which keeps its comments and the order of its keys.
namespace starwheel {

// Sets one value, written as for `--set`: KEY, NAME.KEY or NUMBER.KEY, and the value's text.
Result<Scene> with_override(const Scene& scene, std::string_view path, std::string_view value);

// The scene's text with every key that it leaves out added, at its default and with its help.
Result<std::string> source_with_all_keys(const Scene& scene);

}  // namespace starwheel
