#pragma once

#include <span>
#include <string_view>

#include "scene/scene.h"

namespace starwheel {

// A scene file of presets/, compiled in.
struct Preset {
    std::string_view name;
    std::string_view kind;
    std::string_view source;
    // Its stripes can be hard to bear, so it shows only when it is asked for by name.
    bool has_stripes;

    // The comment on the first line.
    [[nodiscard]] std::string_view description() const;
};

std::span<const Preset> presets();
const Preset* find_preset(std::string_view name);
Result<Scene> read_preset(std::string_view name);

}  // namespace starwheel
