// What the plugins need to know about where a scene comes from.
#pragma once

#include <algorithm>
#include <starwheel/starwheel.hpp>
#include <string>

#include "platform/file_system.h"
#include "platform/file_watcher.h"

namespace starwheel::plugins {

inline bool is_preset(const std::string& name) {
    return std::ranges::any_of(presets(), [&](const auto& preset) { return preset.name == name; });
}

// Adds the pictures, fonts and other files that the scene at `path` names.
inline void watch_named_files(Scene& scene, const std::string& path, FileWatcher& watcher) {
    for (const starwheel_parameter& parameter : scene.parameters()) {
        if (parameter.type == STARWHEEL_FILE && *parameter.value != '\0')
            watcher.add(path_beside(path, parameter.value));
    }
}

}  // namespace starwheel::plugins
