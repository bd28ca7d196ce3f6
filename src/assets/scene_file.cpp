#include "assets/scene_file.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "assets/font_file.h"
#include "assets/picture_file.h"
#include "assets/sound_file.h"
#include "base/text.h"
#include "platform/file_system.h"
#include "scene/edit.h"
#include "scene/presets.h"
#include "scene/read.h"

namespace starwheel {
namespace {

// One byte past the limit is enough for the reader to refuse an endless file. The error's message
// is a cause.
Result<std::string> read_text_file(const std::string& path, size_t most_bytes) {
    const InputFile file = open_to_read(path);
    std::string text(most_bytes + 1, '\0');
    if (file) text.resize(std::fread(text.data(), 1, text.size(), file.get()));
    if (!file || std::ferror(file.get()) != 0) return Error{std::generic_category().message(errno)};
    return text;
}

}  // namespace

bool names_a_file(const std::string& argument) {
    if (std::filesystem::path(argument).has_parent_path() ||
        lower_case(argument).ends_with(".toml"))
        return true;
    return find_preset(argument) == nullptr && path_exists(argument);
}

Result<Scene> load_scene(const std::string& argument) {
    if (!names_a_file(argument)) return read_preset(argument);

    auto text = read_text_file(argument, max_scene_bytes);
    if (!text) return Error{"cannot read the scene: " + text.error().message, "", {argument}};
    return read_scene(std::move(*text), argument);
}

Result<Scene> SceneRequest::load() const {
    auto scene = load_scene(argument);
    for (const Override& change : overrides) {
        if (!scene) break;
        scene = with_override(*scene, change.key, change.value);
        if (!scene) return scene.error().at(change.place);
    }
    if (!scene || !only_layer) return scene;
    scene = with_only_layer(*scene, *only_layer);
    return scene ? scene : scene.error().at({"--layer " + *only_layer});
}

Failure Assets::prepare(Scene& scene, AssetLoader lent) {
    paths_.clear();
    const auto path_of = [&](const std::string& name) {
        return paths_.emplace_back(path_beside(scene.origin, name));
    };
    const auto fetch = [](auto& known, const std::string& key, const FileStamp& stamp,
                          const auto& read) {
        const auto found = known.find(key);
        if (found != known.end() && found->second.first == stamp) return found->second.second;
        return known.insert_or_assign(key, std::pair(stamp, read())).first->second.second;
    };
    const auto image = [&](const std::string& name) {
        const std::string path = path_of(name);
        return fetch(images_, path, stamp_of(path), [&] { return read_picture(path); });
    };
    const auto typeface = [&](const std::string& name, bool is_file) {
        const std::string key = is_file ? path_of(name) : name;
        return fetch(typefaces_, key, is_file ? stamp_of(key) : FileStamp{},
                     [&] { return open_typeface(key, is_file); });
    };
    if (!scene.audio.empty() && (!scene.sound || !scene.sound_path.empty())) {
        const std::string path = path_of(scene.audio);
        std::erase_if(sounds_, [&](const auto& known) { return known.first != path; });
        const auto sound = fetch(sounds_, path, stamp_of(path), [&] { return read_sound(path); });
        if (!sound) {
            const Span span = scene.source_map.top.find("audio")->value_span;
            return sound.error().at(place_in(scene.source, span.begin, scene.origin));
        }
        scene.sound = *sound;
        scene.sound_path = path;
    }
    const auto text = [&](const std::string& name, size_t most_bytes) {
        return read_text_file(path_of(name), most_bytes);
    };
    if (!lent.image) lent.image = image;
    if (!lent.text) lent.text = text;
    if (!lent.typeface && STARWHEEL_FONTS) lent.typeface = typeface;
    Failure failure = prepare_scene(scene, std::move(lent));
    std::erase_if(images_,
                  [&](const auto& known) { return std::ranges::count(paths_, known.first) == 0; });
    return failure;
}

}  // namespace starwheel
