#pragma once

#include "window/designer/editor.h"
#include "window/designer/layer_handles.h"
#include "window/gui.h"

namespace starwheel {

// The picture in the scene's own shape, with the chosen layer's handles and any guides.
class Preview {
public:
    void lay_out(Editor& editor, ImVec2 room);
    // The switches for safe areas and the checkerboard, at the end of the line.
    void draw_view_buttons();
    // Call it after the frame's edits, so that they show at once.
    void paint(Editor& editor, Display& display);
    void forget_scene() { handles_.forget_scene(); }

    [[nodiscard]] ImVec2 bottom() const { return corner_ + ImVec2(size_.x / 2, size_.y); }
    [[nodiscard]] float width() const { return size_.x; }

private:
    void draw_safe_areas() const;

    StreamingTexture texture_;
    LayerHandles handles_;
    ImVec2 corner_;
    ImVec2 size_;
    bool shows_safe_areas_ = false;
    bool shows_checkerboard_ = false;
};

}  // namespace starwheel
