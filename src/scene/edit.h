#pragma once

#include <string_view>

#include "scene/scene.h"

// Changes go into the scene's text, which keeps its comments and the order of its keys.
namespace starwheel {

// Sets one value, written as for `--set`: KEY, NAME.KEY or NUMBER.KEY, and the value's text.
Result<Scene> with_override(const Scene& scene, std::string_view path, std::string_view value);

// Sets a key of a layer or of the scene itself, or without a value removes it. A loop replaces a
// tempo, and a tempo a loop.
Result<Scene> with_value(const Scene& scene, std::optional<size_t> layer, std::string_view key,
                         const std::optional<Literal>& value);

// The new layer is drawn last.
Result<Scene> with_layer_added(const Scene& scene, std::string_view effect);
Result<Scene> without_layer(const Scene& scene, size_t index);
Result<Scene> with_layers_swapped(const Scene& scene, size_t first, size_t second);

// With every other layer hidden.
Result<Scene> with_only_layer(const Scene& scene, std::string_view label);

// By its name, or its number from 1.
Result<size_t> find_layer(const Scene& scene, std::string_view label);

// The scene's text with every key that it leaves out added, at its default and with its help.
Result<std::string> source_with_all_keys(const Scene& scene);

}  // namespace starwheel
