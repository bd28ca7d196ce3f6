#include "live/document_file.h"

#include <filesystem>

#include "export/bytes.h"
#include "export/output.h"
#include "scene/edit.h"
#include "scene/read.h"
#include "scene/timing.h"

namespace starwheel {

namespace fs = std::filesystem;

namespace {

// The scene as it would be written at another path, where the files that it names are the same
// ones.
Result<Scene> relocated(Scene scene, const std::string& path) {
    const fs::path old_folder = absolute_path(std::exchange(scene.origin, path)).parent_path();
    const fs::path new_folder = absolute_path(path).parent_path();
    Result<Scene> result = scene;
    const auto relocate = [&](std::optional<size_t> layer, const Params& params) {
        for (const Param& param : params) {
            if (param.unit != file_unit || !result) continue;
            const fs::path file = std::get<std::string>(value_of(param));
            if (file.empty() || file.has_root_directory()) continue;
            result = with_value(*result, layer, param.key,
                                Constant(relative_path(old_folder / file, new_folder)));
        }
    };
    if (old_folder == new_folder) return result;
    relocate(std::nullopt, scene.params());
    for (size_t i = 0; i < scene.layers.size(); ++i) relocate(i, scene.layers[i].params());
    return result;
}

}  // namespace

Result<DocumentFile> DocumentFile::open(const SceneRequest& request) {
    const std::string path = names_a_file(request.argument) ? request.argument : "";
    FileWatcher watcher;
    if (!path.empty()) watcher.add(path);
    const auto stored = load_scene(request.argument);
    const auto scene = request.load();
    if (!stored || !scene) return (stored ? scene : stored).error();
    DocumentFile file(*scene);
    file.path_ = path;
    file.watcher_ = std::move(watcher);
    file.saved_text_ = (path.empty() ? scene : stored)->source;
    file.prepare();
    return file;
}

DocumentFile DocumentFile::untitled() {
    DocumentFile file(*read_scene("version = 1\n", "untitled"));
    file.prepare();
    file.saved_text_ = file.scene_.source;
    return file;
}

void DocumentFile::prepare() {
    scene_ = document_.scene();
    assets_changed_ = assets_changed_ || assets_watcher_.has_changed();
    problem_ = assets_.prepare(scene_);
    assets_watcher_.clear();
    for (const std::string& path : assets_.paths()) assets_watcher_.add(path);
}

const Literal* DocumentFile::written(std::optional<size_t> layer, std::string_view key) const {
    const Entry* const entry = scene_.source_map.table(layer).find(key);
    return entry != nullptr ? &*entry->value : nullptr;
}

std::vector<std::string> DocumentFile::inputs() const {
    std::vector<std::string> paths = assets_.paths();
    if (!path_.empty()) paths.push_back(path_);
    return paths;
}

Failure DocumentFile::change(const Result<Scene>& changed) {
    if (!changed) return changed.error();
    const int before = revision();
    document_.change(*changed);
    if (revision() != before) prepare();
    return std::nullopt;
}

void DocumentFile::undo() {
    document_.undo();
    prepare();
}

void DocumentFile::redo() {
    document_.redo();
    prepare();
}

Failure DocumentFile::save(const std::string& path) {
    const auto scene = relocated(document_.scene(), path);
    if (!scene) return scene.error();
    if (auto failure = check_not_input(path, assets_.paths())) return failure;
    if (auto failure = save_file(path, bytes_of(scene->source))) return failure;
    document_.rewrite([&](Scene& version) {
        if (auto moved = relocated(version, path)) version = std::move(*moved);
    });
    path_ = path;
    watcher_.clear();
    watcher_.add(path);
    saved_text_ = scene->source;
    prepare();
    return std::nullopt;
}

}  // namespace starwheel
