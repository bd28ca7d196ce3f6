#include "scene/scene_document.h"

#include <utility>

namespace starwheel {

void SceneDocument::change(Scene changed) {
    if (changed.source == scene_.source && changed.origin == scene_.origin) return;
    if (!std::exchange(in_gesture_, true)) undo_.push_back(std::move(scene_));
    redo_.clear();
    scene_ = std::move(changed);
    ++revision_;
}

void SceneDocument::rewrite(const std::function<void(Scene&)>& change) {
    for (Scene& earlier : undo_) change(earlier);
    for (Scene& later : redo_) change(later);
    change(scene_);
    ++revision_;
}

void SceneDocument::restore(std::vector<Scene>& from, std::vector<Scene>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(scene_, std::move(from.back())));
    from.pop_back();
    end_gesture();
    ++revision_;
}

}  // namespace starwheel
