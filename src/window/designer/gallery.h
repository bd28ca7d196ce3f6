#pragma once

#include <vector>

#include "scene/presets.h"
#include "window/gui.h"

namespace starwheel {

// A strip of the presets' thumbnails, drawn one a frame so that the window opens at once.
class Gallery {
public:
    // Returns the preset that was clicked.
    const Preset* draw(Display& display);
    [[nodiscard]] bool is_complete() const { return thumbnails_.size() == presets().size(); }

    static float height();

private:
    std::vector<StreamingTexture> thumbnails_;
};

}  // namespace starwheel
