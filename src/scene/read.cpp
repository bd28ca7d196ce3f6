#include "scene/read.h"

#include <fmt/format.h>

#include "base/text.h"
#include "effects/billboard/keys.h"
#include "effects/kinds.h"
#include "scene/shared_camera.h"
#include "scene/source_map.h"
#include "scene/work.h"

namespace starwheel {
namespace {

// Each takes memory by the length of the sound.
constexpr int max_followers = 64;

template <class T>
bool is_written_as(const Entry* entry, T value) {
    const T* const found = entry != nullptr && entry->value
                               ? std::get_if<T>(std::get_if<Constant>(&*entry->value))
                               : nullptr;
    return found != nullptr && *found == value;
}

// The default loop would hurry such a text past, too fast to read.
bool has_rising_text(const SourceMap& map) {
    return std::any_of(map.layers.begin(), map.layers.end(), [](const Table& layer) {
        const Entry* const rise = layer.find("rise");
        return rise != nullptr && !is_written_as(rise, 0.0) &&
               !is_written_as(layer.find("hidden"), true);
    });
}

class SceneReader {
public:
    explicit SceneReader(Scene& scene) : scene_(scene), top_params_(scene.params()) {}

    Failure read(const SourceMap& map) {
        if (const Entry* version = map.top.find("version")) {
            const double* number =
                version->value ? std::get_if<double>(std::get_if<Constant>(&*version->value))
                               : nullptr;
            if (number != nullptr && *number > scene_version) {
                return Error{
                    fmt::format("this scene has version {}, and this Starwheel reads up to {}",
                                *number, scene_version),
                    "upgrade Starwheel", place(version->value_span)};
            }
        }
        if (const Entry* layer = map.top.find("layer"); layer && map.layers.empty()) {
            return Error{"layer is not a value", "start each layer with the line [[layer]]",
                         place(layer->key_span)};
        }
        if (auto failure = note_followers(map)) return failure;
        if (has_rising_text(map)) scene_.loop.count = 0;
        if (auto failure = read_time_base(map.top)) return failure;
        if (auto failure = read_table(map.top, top_params_, "a scene", Layer().params(),
                                      "it belongs in a layer, under a line [[layer]]")) {
            return failure;
        }
        for (const Table& table : map.layers) {
            if (auto failure = read_layer(table)) return failure;
        }
        note_moving(top_params_, "");
        // A classic keeps its own clock.
        if (scene_.bpm_is_auto && scene_.is_composable()) scene_.follows_sound = true;
        if (scene_.listens()) open_loop();
        scene_.sets_loop = map.top.find("loop") != nullptr || scene_.bpm > 0;
        scene_.sets_size = map.top.find("size") != nullptr;
        scene_.sets_fps = map.top.find("fps") != nullptr;
        return std::nullopt;
    }

private:
    // Keyframes and billboards go on cycling, but the picture as a whole never repeats.
    void open_loop() {
        for (Layer& layer : scene_.layers) {
            if (BillboardKeys* const keys = billboard_keys(layer.kind.index, *layer.effect))
                keys->replay_s = scene_.loop.count;
        }
        scene_.loop.count = 0;
    }

    [[nodiscard]] SourceLocation place(Span span) const {
        return place_in(scene_.source, span.begin, scene_.origin);
    }

    [[nodiscard]] Failure read_entry(const Entry& entry, const Param& param) const {
        const auto at_value = [&](const Error& error) { return error.at(place(entry.value_span)); };
        if (!entry.value) {
            const Error& error = entry.value.error();
            if (error.message.empty())
                return at_value({fmt::format("{} takes {}", param.key, accepted_values(param))});
            if (!can_move(param)) return at_value(cannot_animate(param));
            return at_value({fmt::format("{}: {}", param.key, error.message), error.hint});
        }
        if (auto failure = assign(param, *entry.value, scene_.time_base)) return at_value(*failure);
        if (const auto* const keyframes = std::get_if<Keyframes>(&*entry.value)) {
            for (const Keyframe& keyframe : *keyframes)
                scene_.last_keyframe_s =
                    std::max(scene_.last_keyframe_s, keyframe.at.seconds(scene_.time_base));
        }
        return std::nullopt;
    }

    // First, since keyframes are placed by it.
    Failure read_time_base(const Table& top) {
        for (const char* key : {"loop", "duration", "bpm", "beats", "fps"}) {
            const Entry* const entry = top.find(key);
            if (auto failure = entry != nullptr ? read_entry(*entry, *find_param(top_params_, key))
                                                : std::nullopt)
                return failure;
        }
        if (scene_.bpm_is_auto) {
            const Sound* const sound = scene_.time_base.sound.get();
            scene_.bpm = sound != nullptr && sound->bpm() > 0 ? sound->bpm() : 120;
            scene_.time_base.takes_sound_tempo = sound != nullptr;
        }
        scene_.time_base.has_tempo =
            scene_.bpm > 0 || (scene_.follows_sound && top.find("beats") != nullptr);
        scene_.time_base.frame_s = scene_.fps.seconds(1);
        const auto beats = static_cast<double>(scene_.beats);
        const bool plays_once = scene_.duration.count > 0;
        if (plays_once && top.find("loop") != nullptr && scene_.loop.count > 0) {
            return Error{"a scene with a duration plays once, so it has no loop",
                         "write loop = 0, or remove duration",
                         place(top.find("duration")->value_span)};
        }
        if (scene_.bpm > 0) {
            const SourceLocation at_tempo = place(top.find("bpm")->value_span);
            if (top.find("loop") != nullptr && !plays_once)
                return Error{"loop and bpm both set the loop's length", "keep one", at_tempo};
            if (scene_.bpm < 1)
                return Error{"a tempo is at least 1 beat a minute", "0 is none", at_tempo};
            scene_.loop.count = 60 * beats / scene_.bpm;
        }
        TimeBase& time_base = scene_.time_base;
        if (plays_once) {
            scene_.loop.count = 0;
            time_base.loop_s = scene_.duration.count;
            time_base.plays_once = true;
        }
        time_base.repeats = scene_.loop.count > 0;
        if (time_base.repeats) time_base.loop_s = scene_.loop.count;
        // With nothing said of beats, they come at about 120 a minute.
        const bool counted = scene_.bpm > 0 || top.find("beats") != nullptr;
        time_base.beat_s =
            time_base.loop_s / (counted ? beats : std::max(1.0, std::round(2 * time_base.loop_s)));
        if (plays_once && scene_.bpm > 0) time_base.beat_s = 60 / scene_.bpm;
        return std::nullopt;
    }

    Failure note_followers(const SourceMap& map) {
        int count = 0;
        for (size_t i = 0; i <= map.layers.size(); ++i) {
            for (const Entry& entry : (i == 0 ? map.top : map.layers[i - 1]).entries) {
                const auto* const follower =
                    entry.value ? std::get_if<Follower>(&*entry.value) : nullptr;
                if (follower == nullptr) continue;
                if (follower->feature != SoundFeature::tempo) scene_.follows_sound = true;
                if (++count <= max_followers) continue;
                return Error{fmt::format("at most {} values follow audio", max_followers), "",
                             place(entry.value_span)};
            }
        }
        return std::nullopt;
    }

    void note_moving(const Params& params, const std::string& prefix) {
        for (const Param& param : params) {
            if (is_animated(param)) scene_.moving.push_back(prefix + std::string(param.key));
        }
    }

    [[nodiscard]] Failure read_table(const Table& table, const Params& params,
                                     std::string_view owner, const Params& others,
                                     std::string_view where_others_go) const {
        for (const Entry& entry : table.entries) {
            const std::string& key = entry.name;
            if (table.find(key) != &entry) {
                return Error{fmt::format("{} is set twice", key), "keep one",
                             place(entry.key_span)};
            }
            if (const Param* param = find_param(params, key)) {
                if (auto failure = read_entry(entry, *param)) return failure;
                continue;
            }
            std::vector<std::string_view> keys = keys_of(params);
            if (scene_.layers.empty()) keys.emplace_back("layer");
            std::string hint = find_param(others, key) != nullptr ? std::string(where_others_go)
                                                                  : suggest(key, keys);
            if (key == "layer" && scene_.layers.empty())
                hint = "spell every [[layer]] the same way";
            return Error{fmt::format("{} has no parameter {}", owner, in_quotes(entry.key)), hint,
                         place(entry.key_span)};
        }
        return std::nullopt;
    }

    Failure read_layer(const Table& table) {
        if (scene_.layers.size() == max_layers) {
            return Error{fmt::format("a scene has at most {} layers", max_layers), "",
                         place(table.span)};
        }
        Layer& layer = scene_.layers.emplace_back();
        layer.layer_seed = static_cast<int64_t>(scene_.layers.size());
        // The effect decides which other keys there are.
        if (const Entry* effect = table.find("effect")) {
            if (auto failure = read_entry(*effect, *find_param(layer.own_params(), "effect")))
                return failure;
            layer.effect = make_effect(layer.kind.index);
            layer.backdrop = layer.effect->is_backdrop();
        }
        const Params params = layer.params();
        const auto read_values = [&] {
            return read_table(table, params, layer.effect_name(), top_params_,
                              "it belongs at the top, before the first [[layer]]");
        };
        if (auto failure = read_values()) return failure;
        layer.effect->adapt_defaults();
        if (auto failure = read_values()) return failure;
        note_moving(params, layer_label(scene_, scene_.layers.size() - 1) + '.');
        const Entry* const name = table.find("name");
        if (name == nullptr || layer.name.empty()) return std::nullopt;
        if (parse_number(layer.name)) {
            return Error{"a layer's name cannot be a number, which --set takes for its position",
                         "", place(name->value_span)};
        }
        for (const Layer& other : scene_.layers) {
            if (&other == &layer || canonical_name(other.name) != canonical_name(layer.name))
                continue;
            return Error{fmt::format("two layers are named {}", in_quotes(layer.name)), "",
                         place(name->value_span)};
        }
        return std::nullopt;
    }

    Scene& scene_;
    Params top_params_;
};

Error placed(const ParamError& param_error, const Scene& scene, size_t layer) {
    const Table& table = scene.source_map.layers[layer];
    const Entry* const entry = table.find(param_error.key);
    return param_error.error.at(place_in(
        scene.source, (entry != nullptr ? entry->value_span : table.span).begin, scene.origin));
}

// Reads the scene's values again, now that their curves can be made from its sound.
Failure bind_sound(Scene& scene) {
    const Size size = scene.size;
    const bool sets_size = scene.sets_size;
    scene.loop = Scene().loop;
    scene.layers.clear();
    scene.moving.clear();
    scene.last_keyframe_s = 0;
    scene.time_base = {.sound = scene.sound};
    if (auto failure = SceneReader(scene).read(scene.source_map)) return failure;
    share_cameras(scene);
    scene.size = size;
    scene.sets_size = sets_size;
    return std::nullopt;
}

// Makes the loader refuse a text file that is too large or not plain UTF-8, and name it in errors.
void check_text_files(AssetLoader& load) {
    load.text = [read = std::move(load.text)](const std::string& path,
                                              size_t most_bytes) -> Result<std::string> {
        const auto unreadable = [&](std::string_view cause, const char* hint) {
            return Error{fmt::format("cannot read {} as text: {}", in_quotes(path), cause), hint};
        };
        if (!read) return unreadable("nothing lends it", "");
        auto text = read(path, most_bytes);
        if (!text) return unreadable(text.error().message, "");
        if (text->size() > most_bytes)
            return unreadable(fmt::format("it has more than {} bytes", most_bytes), "shorten it");
        if (text->find('\0') != std::string::npos || !is_utf8(*text))
            return unreadable("it is not UTF-8", "save it as plain text, with the encoding UTF-8");
        if (text->starts_with("{\\rtf"))
            return unreadable("it is rich text (RTF)", "save it as plain text");
        return text;
    };
}

}  // namespace

Failure check_scene_bytes(size_t count, const std::string& origin) {
    if (count <= max_scene_bytes) return std::nullopt;
    return Error{fmt::format("a scene has at most {} bytes", max_scene_bytes), "", {origin}};
}

Result<Scene> read_scene(std::string text, std::string origin) {
    if (auto failure = check_scene_bytes(text.size(), origin)) return *failure;
    // Places in the text are counted without a byte-order mark, which some tools add again.
    size_t start = 0;
    while (text.compare(start, 3, "\xef\xbb\xbf") == 0) start += 3;
    text.erase(0, start);
    auto map = parse_source(text, origin);
    if (!map) return map.error();
    return read_scene(std::move(text), std::move(*map), std::move(origin));
}

Result<Scene> read_scene(std::string text, SourceMap map, std::string origin) {
    if (trimmed(text).empty()) return Error{"the scene is empty", "", {origin}};
    Scene scene;
    scene.origin = std::move(origin);
    scene.source = std::move(text);
    scene.source_map = std::move(map);
    if (auto failure = SceneReader(scene).read(scene.source_map)) return *failure;
    share_cameras(scene);
    return scene;
}

Failure check_layers(const Scene& scene) {
    bool has_lens = false;
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        if (scene.layers[i].effect->lens() != nullptr && std::exchange(has_lens, true))
            return placed(
                {"effect", {"a scene has only one lens", "put all its keys in one layer"}}, scene,
                i);
        if (const auto error = check_camera_name(scene, i)) return placed(*error, scene, i);
        if (scene.layers[i].effect->classic() == nullptr) continue;
        if (scene.layers.size() > 1) {
            return placed(
                {"effect", {"a classic has the screen to itself, so it must be the only layer"}},
                scene, i);
        }
        if (!scene.moving.empty()) {
            return placed({"effect",
                           {fmt::format("a classic's values are constant, and {} is not",
                                        scene.moving.front())}},
                          scene, i);
        }
    }
    return std::nullopt;
}

Failure prepare_scene(Scene& scene, AssetLoader load) {
    if (scene.follows_sound && scene.sound != scene.time_base.sound) {
        if (auto failure = bind_sound(scene)) return failure;
    }
    if (auto failure = check_layers(scene)) return failure;
    load.has_canvas = scene.canvas.in_use();
    limit_pictures(load);
    check_text_files(load);
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        Effect& effect = *scene.layers[i].effect;
        if (scene.layers[i].hidden && effect.classic() == nullptr) continue;
        if (const auto param_error = effect.prepare(load)) return placed(*param_error, scene, i);
    }
    const auto overload = check_work(scene, scene.size);
    return overload ? placed({"count", overload->error}, scene, overload->layer) : Failure{};
}

}  // namespace starwheel
