#include "assets/scene_file.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "assets/png_file.h"
#include "base/text.h"
#include "scene/edit.h"
#include "scene/presets.h"
#include "scene/read.h"

namespace starwheel {

bool names_a_file(const std::string& argument) {
    if (argument.find('/') != std::string::npos || lower_case(argument).ends_with(".toml"))
        return true;
    std::error_code ignored;
    return find_preset(argument) == nullptr && std::filesystem::exists(argument, ignored);
}

Result<Scene> load_scene(const std::string& argument) {
    if (!names_a_file(argument)) return read_preset(argument);

    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(argument.c_str(), "rb"),
                                                           close);
    // One byte past the limit is enough for the reader to refuse an endless file.
    std::string text(max_scene_bytes + 1, '\0');
    if (file) text.resize(std::fread(text.data(), 1, text.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0) {
        return Error{
            "cannot read the scene: " + std::generic_category().message(errno), "", {argument}};
    }
    return read_scene(std::move(text), argument);
}

Result<Scene> SceneRequest::load() const {
    auto scene = load_scene(argument);
    for (const Override& change : overrides) {
        if (!scene) break;
        scene = with_override(*scene, change.key, change.value);
        if (!scene) return scene.error().at(change.place);
    }
    return scene;
}

FileStamp stamp_of(const std::string& path) {
    struct stat file {};
    if (::stat(path.c_str(), &file) != 0) return {};
    return {static_cast<int64_t>(file.st_ino), file.st_size, file.st_ctim.tv_sec,
            file.st_ctim.tv_nsec};
}

Failure Assets::prepare(Scene& scene) {
    paths_.clear();
    Failure failure = prepare_scene(scene, [&](const std::string& name) {
        const std::string& path =
            paths_.emplace_back(std::filesystem::path(scene.origin).parent_path() / name);
        const FileStamp stamp = stamp_of(path);
        const auto known = images_.find(path);
        if (known != images_.end() && known->second.stamp == stamp) return known->second.image;
        return images_.insert_or_assign(path, Known{stamp, read_png(path)}).first->second.image;
    });
    std::erase_if(images_,
                  [&](const auto& known) { return std::ranges::count(paths_, known.first) == 0; });
    return failure;
}

}  // namespace starwheel
