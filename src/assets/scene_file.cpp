#include "assets/scene_file.h"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "assets/png_file.h"
#include "base/text.h"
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

Result<std::vector<std::string>> load_assets(Scene& scene) {
    std::vector<std::string> paths;
    const Failure failure = prepare_scene(scene, [&](const std::string& name) {
        return read_png(
            paths.emplace_back(std::filesystem::path(scene.origin).parent_path() / name));
    });
    if (failure) return *failure;
    return paths;
}

}  // namespace starwheel
