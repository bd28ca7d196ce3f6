#pragma once

#include <functional>
#include <vector>

#include "scene/scene.h"

namespace starwheel {

// A scene being edited, with undo and redo. The designer and the playground both edit through it,
// with the changes of scene/edit.h and scene/layer_edit.h.
class SceneDocument {
public:
    explicit SceneDocument(Scene scene) : scene_(std::move(scene)) {}

    [[nodiscard]] const Scene& scene() const { return scene_; }
    // Goes up whenever the scene becomes another.
    [[nodiscard]] int revision() const { return revision_; }

    // Changes made before `end_gesture`, such as those of one drag, are undone together.
    void change(Scene changed);
    void end_gesture() { in_gesture_ = false; }

    [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
    [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
    void undo() { restore(undo_, redo_); }
    void redo() { restore(redo_, undo_); }

    // Changes the scene and all of its history alike, in no step that could be undone.
    void rewrite(const std::function<void(Scene&)>& change);

private:
    void restore(std::vector<Scene>& from, std::vector<Scene>& to);

    Scene scene_;
    std::vector<Scene> undo_;
    std::vector<Scene> redo_;
    int revision_ = 0;
    bool in_gesture_ = false;
};

}  // namespace starwheel
