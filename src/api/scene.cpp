#include "api/scene.h"

#include <fmt/format.h>

#include "api/error.h"
#include "base/slider.h"
#include "scene/presets.h"
#include "scene/read.h"

#ifndef __EMSCRIPTEN__
#include "assets/scene_file.h"
#endif

namespace starwheel::api {
namespace {

template <class Field>
bool holds(const Param& param) {
    return std::holds_alternative<Field*>(param.field);
}

starwheel_type type_of(const Param& param) {
    if (holds<bool>(param)) return STARWHEEL_BOOLEAN;
    if (takes_whole_numbers(param)) return STARWHEEL_INTEGER;
    if (takes_numbers(param)) return STARWHEEL_NUMBER;
    if (!param.choices.empty()) return STARWHEEL_CHOICE;
    if (holds<Curve<Color>>(param)) return STARWHEEL_COLOR;
    if (takes_colors(param)) return STARWHEEL_COLORS;
    if (param.unit == file_unit) return STARWHEEL_FILE;
    return holds<std::string>(param) ? STARWHEEL_TEXT : STARWHEEL_OTHER;
}

starwheel_hint hint_of(const Param& param) {
    switch (param.editor_hint) {
        case EditorHint::code:
            return STARWHEEL_HINT_CODE;
        case EditorHint::prose:
            return STARWHEEL_HINT_PROSE;
        case EditorHint::required_file:
            return STARWHEEL_HINT_REQUIRED_FILE;
        case EditorHint::usual:
            break;
    }
    return STARWHEEL_HINT_NONE;
}

SliderScale scale_of(const starwheel_parameter& row) {
    return {{row.least, row.most}, row.slider_knee, row.type == STARWHEEL_INTEGER};
}

void list(const Params& params, int layer, starwheel_scene::Listing& listing) {
    const auto kept = [&](std::string_view text) {
        return listing.texts.emplace_front(text).c_str();
    };
    for (const Param& param : params) {
        std::vector<const char*>& choices = listing.choices.emplace_front();
        for (const std::string_view choice : param.choices) choices.push_back(kept(choice));
        choices.push_back(nullptr);
        listing.rows.push_back(
            {.key = kept(layer > 0 ? fmt::format("{}.{}", layer, param.key) : param.key),
             .name = kept(param.key),
             .layer = layer,
             .type = type_of(param),
             .value = kept(to_flag(param)),
             .moves = is_animated(param),
             .least = param.range.least,
             .most = param.range.most,
             .choices = choices.data(),
             .unit = kept(param.unit),
             .section = kept(param.section),
             .help = kept(param.help),
             .hint = hint_of(param),
             .slider_knee = slider_scale(param).knee});
    }
}

Failure hand_over(Result<Scene> scene, starwheel_scene** out) {
    if (!scene) return scene.error();
    if (auto failure = check_layers(*scene)) return failure;
    *out = new starwheel_scene{std::move(*scene), {}};
    return std::nullopt;
}

class PresetList {
public:
    PresetList() {
        const auto kept = [&](std::string_view text) { return texts_.emplace_front(text).c_str(); };
        for (const Preset& preset : presets()) {
            rows_.push_back({kept(preset.name), kept(preset.kind), kept(preset.description()),
                             preset.has_stripes});
        }
    }

    [[nodiscard]] const starwheel_preset* at(size_t index) const {
        return index < rows_.size() ? &rows_[index] : nullptr;
    }

private:
    std::forward_list<std::string> texts_;
    std::vector<starwheel_preset> rows_;
};

}  // namespace
}  // namespace starwheel::api

using namespace starwheel;
using api::guarded;

const starwheel_preset* starwheel_preset_at(size_t index) {
    const starwheel_preset* found = nullptr;
    starwheel_error_free(guarded(__func__, {}, [&] {
        static const api::PresetList list;
        found = list.at(index);
        return Failure{};
    }));
    return found;
}

starwheel_error* starwheel_scene_open(const char* name, starwheel_scene** scene) {
    if (scene != nullptr) *scene = nullptr;
    return guarded(__func__, {{"name", name}, {"scene", scene}}, [&] {
#ifdef __EMSCRIPTEN__
        return api::hand_over(read_preset(name), scene);
#else
        return api::hand_over(load_scene(name), scene);
#endif
    });
}

starwheel_error* starwheel_scene_parse(const char* toml, size_t length, const char* origin,
                                       starwheel_scene** scene) {
    if (scene != nullptr) *scene = nullptr;
    return guarded(__func__, {{"toml", toml}, {"scene", scene}}, [&] {
        return api::hand_over(read_scene(std::string(toml, std::min(length, max_scene_bytes + 1)),
                                         origin != nullptr ? origin : "scene"),
                              scene);
    });
}

starwheel_error* starwheel_scene_copy(const starwheel_scene* scene, starwheel_scene** copy) {
    if (copy != nullptr) *copy = nullptr;
    return guarded(__func__, {{"scene", scene}, {"copy", copy}}, [&] {
        Failure failure = api::hand_over(scene->scene, copy);
        if (!failure) (*copy)->sound = scene->sound;
        return failure;
    });
}

int starwheel_scene_follows_sound(const starwheel_scene* scene) {
    return scene != nullptr && scene->scene.follows_sound;
}

void starwheel_scene_free(starwheel_scene* scene) {
    delete scene;
}

starwheel_error* starwheel_scene_lend_font_extras(starwheel_scene* scene,
                                                  const starwheel_font_extras* extras) {
    return guarded(__func__, {{"scene", scene}}, [&] {
        scene->font_extras = extras != nullptr ? *extras : starwheel_font_extras{};
        return Failure{};
    });
}

starwheel_error* starwheel_scene_lend_text_files(starwheel_scene* scene, starwheel_read_text read) {
    return guarded(__func__, {{"scene", scene}}, [&] {
        scene->read_text = read;
        return Failure{};
    });
}

const char* starwheel_scene_toml(const starwheel_scene* scene) {
    return scene != nullptr ? scene->scene.source.c_str() : "";
}

const starwheel_parameter* starwheel_scene_parameter_at(starwheel_scene* scene, size_t index) {
    if (scene == nullptr) return nullptr;
    starwheel_error_free(guarded(__func__, {}, [&] {
        if (!scene->listing.rows.empty()) return Failure{};
        starwheel_scene::Listing listing;
        api::list(scene->scene.params(), 0, listing);
        int number = 0;
        for (Layer& layer : scene->scene.layers) api::list(layer.params(), ++number, listing);
        scene->listing = std::move(listing);
        return Failure{};
    }));
    return index < scene->listing.rows.size() ? &scene->listing.rows[index] : nullptr;
}

double starwheel_slider_position(const starwheel_parameter* parameter, double value) {
    return parameter != nullptr ? api::scale_of(*parameter).position_of(value) : 0;
}

double starwheel_slider_value(const starwheel_parameter* parameter, double position) {
    return parameter != nullptr ? api::scale_of(*parameter).value_at(position) : 0;
}
