#include "live/draft.h"

#include <filesystem>

#include "export/bytes.h"
#include "export/output.h"
#include "scene/edit.h"
#include "scene/read.h"
#include "scene/timing.h"

namespace starwheel {

namespace fs = std::filesystem;

Result<Draft> Draft::open(const SceneRequest& request) {
    Draft draft;
    if (names_a_file(request.argument)) draft.path_ = request.argument;
    draft.stamp_ = stamp_of(draft.path_);
    const auto stored = load_scene(request.argument);
    const auto scene = request.load();
    if (!stored || !scene) return (stored ? scene : stored).error();
    draft.saved_text_ = (draft.path_.empty() ? scene : stored)->source;
    draft.adopt(*scene);
    return draft;
}

void Draft::adopt(Scene scene) {
    scene_ = std::move(scene);
    document_ = *parse_document(scene_.source, scene_.origin);
    problem_ = assets_.prepare(scene_);
    if (!problem_) problem_ = check_cycles(scene_);
    ++revision_;
}

const Literal* Draft::written(std::optional<size_t> layer, std::string_view key) const {
    const Entry* const entry = (layer ? document_.layers[*layer] : document_.top).find(key);
    return entry != nullptr ? &*entry->value : nullptr;
}

std::vector<std::string> Draft::inputs() const {
    std::vector<std::string> paths = assets_.paths();
    if (!path_.empty()) paths.push_back(path_);
    return paths;
}

Failure Draft::change(const Result<Scene>& changed) {
    if (!changed) return changed.error();
    if (changed->source == scene_.source) return std::nullopt;
    if (!std::exchange(in_gesture_, true)) earlier_.push_back(scene_.source);
    later_.clear();
    adopt(*changed);
    return std::nullopt;
}

void Draft::travel(std::vector<std::string>& from, std::vector<std::string>& to) {
    if (from.empty()) return;
    to.push_back(scene_.source);
    adopt(*read_scene(from.back(), scene_.origin));
    from.pop_back();
    end_gesture();
}

Result<Scene> Draft::moved(const std::string& text, const std::string& path) const {
    const fs::path old_folder = fs::absolute(scene_.origin).parent_path();
    const fs::path new_folder = fs::absolute(path).parent_path();
    auto scene = read_scene(text, path);
    auto before = scene;
    for (size_t i = 0; before && old_folder != new_folder && i < before->layers.size(); ++i) {
        for (const Param& param : before->layers[i].params()) {
            if (param.unit != file_unit || !scene) continue;
            const fs::path file = std::get<std::string>(value_of(param));
            std::error_code ignored;
            if (file.empty() || file.is_absolute()) continue;
            scene = with_value(
                *scene, i, param.key,
                Constant(fs::proximate(old_folder / file, new_folder, ignored).string()));
        }
    }
    return scene;
}

Failure Draft::save(const std::string& path) {
    const auto scene = moved(scene_.source, path);
    if (!scene) return scene.error();
    if (auto failure = check_not_input(path, assets_.paths())) return failure;
    if (auto failure = save_file(path, bytes_of(scene->source))) return failure;
    for (auto* history : {&earlier_, &later_}) {
        for (std::string& text : *history) {
            if (const auto old = moved(text, path)) text = old->source;
        }
    }
    path_ = path;
    stamp_ = stamp_of(path);
    saved_text_ = scene->source;
    adopt(*scene);
    return std::nullopt;
}

}  // namespace starwheel
