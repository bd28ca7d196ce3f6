#pragma once

#include <optional>

#include "scene/scene.h"

namespace starwheel {

// A frame at the first limit takes most of a minute.
inline constexpr Cost most_work{.pixels = 2e11, .bytes = 4e9};

// Of all the pictures that one scene names.
inline constexpr size_t most_picture_pixels = size_t{1} << 27;

struct WorkLimitError {
    size_t layer;  // The one most to blame.
    Error error;
};

// Refuses a prepared scene whose frames of this size would take too long, or too much memory.
std::optional<WorkLimitError> check_work(const Scene& scene, Size size);

// Makes a loader refuse the picture that goes past that limit.
void limit_pictures(AssetLoader& load);

}  // namespace starwheel
