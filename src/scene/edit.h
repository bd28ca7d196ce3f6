#pragma once

#include <string_view>

#include "scene/scene.h"

// Changes go into the scene's text, which keeps its comments and the order of its keys.
namespace starwheel {

// A parameter of the scene itself, or of one layer. It lasts until the scene changes.
struct SceneParam {
    std::optional<size_t> layer;
    Param param;
};

// By its path as `--set` has it: KEY, NAME.KEY or NUMBER.KEY.
Result<SceneParam> find_scene_param(Scene& scene, std::string_view path);

// Reads a value's text as `--set` does. Keyframes and waves are written as in a file.
Result<Literal> literal_from_flag(const Param& param, std::string_view text);

// Sets one value, written as for `--set`.
Result<Scene> with_override(const Scene& scene, std::string_view path, std::string_view value);

// Sets a key of a layer or of the scene itself, or without a value removes it. A loop replaces a
// tempo, and a tempo a loop. Nothing is parsed, and the result is not yet prepared.
Result<Scene> with_value(const Scene& scene, std::optional<size_t> layer, std::string_view key,
                         const std::optional<Literal>& value);

// The same in place, for a host that does it on every frame: a constant for an animatable parameter
// touches only that field and its text. It also does `check_layers`. A failure changes nothing.
Failure set_value(Scene& scene, const SceneParam& target, const std::optional<Literal>& value);

// With every other layer hidden.
Result<Scene> with_only_layer(const Scene& scene, std::string_view label);

// By its name, or its number from 1.
Result<size_t> find_layer(const Scene& scene, std::string_view label);

// The scene's text with every key that it leaves out added, at its default and with its help.
Result<std::string> source_with_all_keys(Scene scene);

}  // namespace starwheel
