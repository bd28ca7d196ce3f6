#pragma once

#include "window/designer/editor.h"
#include "window/gui.h"

namespace starwheel {

// The picture in the scene's own shape, with a handle on the layer's centre.
class Preview {
public:
    void lay_out(Editor& editor, ImVec2 room);
    // Call it after the frame's edits, so that they show at once.
    void paint(Editor& editor, Display& display);

    [[nodiscard]] ImVec2 bottom() const { return corner_ + ImVec2(size_.x / 2, size_.y); }
    [[nodiscard]] float width() const { return size_.x; }

private:
    void drag_centre(Editor& editor) const;

    StreamingTexture texture_;
    ImVec2 corner_;
    ImVec2 size_;
};

}  // namespace starwheel
