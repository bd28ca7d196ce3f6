#pragma once

#include "window/designer/editor.h"

namespace starwheel {

// The handles on the preview that move and scale the chosen layer.
class LayerHandles {
public:
    // The item drawn last is the picture, which takes the mouse.
    void draw(Editor& editor);
    void forget_scene() { measured_.reset(); }

private:
    // In shares of the picture.
    struct Box {
        ImVec2 least;
        ImVec2 most;
    };
    // A parameter as it was when the drag began.
    struct Held {
        Param param;  // Only for its key and range: its field is gone after the first edit.
        double value;
        std::optional<Literal> written;
    };
    struct Drag {
        bool scales;
        ImVec2 mouse;
        ImVec2 centre;
        std::optional<Box> box;
        std::vector<Held> held;  // The size, or else both of the centre's.
    };
    struct Measured {
        size_t layer;
        double time_s;
        std::optional<Box> box;
        Renderer renderer;
    };

    std::optional<Box> box_of(const Editor& editor);
    // Each returns the box as the drag has made it.
    static std::optional<Box> scale(Editor& editor, const Drag& drag, ImVec2 mouse, ImVec2 size);
    static std::optional<Box> move(Editor& editor, const Drag& drag, ImVec2 mouse);

    std::optional<Measured> measured_;
    std::optional<Drag> drag_;
};

}  // namespace starwheel
