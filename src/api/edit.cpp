// Changing a scene's values and layers.
#include "scene/edit.h"

#include <fmt/format.h>

#include "api/error.h"
#include "api/scene.h"
#include "scene/layer_edit.h"
#include "scene/read.h"

namespace starwheel::api {
namespace {

Failure set_found(starwheel_scene& scene, const SceneParam& target,
                  const std::optional<Literal>& value) {
    Failure failure = set_value(scene.scene, target, value);
    if (!failure) scene.listing = {};
    return failure;
}

Failure set_typed(starwheel_scene& scene, const char* key, const std::optional<Literal>& value) {
    const auto target = find_scene_param(scene.scene, key);
    const Failure failure = target ? set_found(scene, *target, value) : target.error();
    return failure ? failure->at({key}) : failure;
}

Failure set_from_flag(starwheel_scene& scene, const char* key, const char* text) {
    const auto target = find_scene_param(scene.scene, key);
    const auto value = target ? literal_from_flag(target->param, text) : target.error();
    const Failure failure = value ? set_found(scene, *target, *value) : value.error();
    return failure ? failure->at({fmt::format("{}={:.80}", key, text)}) : failure;
}

Failure replace_scene(starwheel_scene& scene, Result<Scene> changed) {
    // The failure's place is in a text that the caller never sees.
    if (const Failure failure = changed ? check_layers(*changed) : changed.error())
        return failure->at({scene.scene.origin});
    scene = {std::move(*changed), {}, scene.font_extras, scene.read_text};
    return std::nullopt;
}

Result<size_t> layer_index(const starwheel_scene& scene, int number) {
    return find_layer(scene.scene, std::to_string(number));
}

}  // namespace
}  // namespace starwheel::api

using namespace starwheel;
using api::guarded;

starwheel_error* starwheel_scene_set(starwheel_scene* scene, const char* key, const char* value) {
    return guarded(__func__, {{"scene", scene}, {"key", key}, {"value", value}},
                   [&] { return api::set_from_flag(*scene, key, value); });
}

starwheel_error* starwheel_scene_set_number(starwheel_scene* scene, const char* key, double value) {
    return guarded(__func__, {{"scene", scene}, {"key", key}},
                   [&] { return api::set_typed(*scene, key, Constant(value)); });
}

starwheel_error* starwheel_scene_set_boolean(starwheel_scene* scene, const char* key, int value) {
    return guarded(__func__, {{"scene", scene}, {"key", key}},
                   [&] { return api::set_typed(*scene, key, Constant(value != 0)); });
}

starwheel_error* starwheel_scene_set_text(starwheel_scene* scene, const char* key,
                                          const char* value) {
    return guarded(__func__, {{"scene", scene}, {"key", key}, {"value", value}},
                   [&] { return api::set_typed(*scene, key, Constant(std::string(value))); });
}

starwheel_error* starwheel_scene_set_colors(starwheel_scene* scene, const char* key,
                                            const starwheel_color* colors, size_t count) {
    return guarded(__func__, {{"scene", scene}, {"key", key}, {"colors", colors}}, [&] {
        Strings list;
        list.reserve(count);
        for (const starwheel_color& color : std::span(colors, count))
            list.push_back(to_string(Color{color.red, color.green, color.blue}));
        return api::set_typed(*scene, key, count == 1 ? Constant(list.front()) : Constant(list));
    });
}

starwheel_error* starwheel_scene_reset(starwheel_scene* scene, const char* key) {
    return guarded(__func__, {{"scene", scene}, {"key", key}},
                   [&] { return api::set_typed(*scene, key, std::nullopt); });
}

const char* starwheel_scene_addable_effect_at(const starwheel_scene* scene, size_t index) {
    const char* name = nullptr;
    starwheel_error_free(guarded(__func__, {{"scene", scene}}, [&] {
        // The names are string literals, so each ends with a null.
        const std::vector<std::string_view> names = addable_effects(scene->scene);
        if (index < names.size()) name = names[index].data();
        return Failure{};
    }));
    return name;
}

starwheel_error* starwheel_scene_add_layer(starwheel_scene* scene, const char* effect) {
    return guarded(__func__, {{"scene", scene}, {"effect", effect}}, [&] {
        return api::replace_scene(*scene, with_layer_added(scene->scene, effect));
    });
}

starwheel_error* starwheel_scene_duplicate_layer(starwheel_scene* scene, int layer) {
    return guarded(__func__, {{"scene", scene}}, [&] {
        const auto index = api::layer_index(*scene, layer);
        return index ? api::replace_scene(*scene, with_layer_duplicated(scene->scene, *index))
                     : index.error();
    });
}

starwheel_error* starwheel_scene_move_layer(starwheel_scene* scene, int layer, int to) {
    return guarded(__func__, {{"scene", scene}}, [&]() -> Failure {
        const auto from_index = api::layer_index(*scene, layer);
        const auto to_index = api::layer_index(*scene, to);
        if (!from_index || !to_index) return (from_index ? to_index : from_index).error();
        return api::replace_scene(*scene, with_layer_moved(scene->scene, *from_index, *to_index));
    });
}

starwheel_error* starwheel_scene_remove_layer(starwheel_scene* scene, int layer) {
    return guarded(__func__, {{"scene", scene}}, [&] {
        const auto index = api::layer_index(*scene, layer);
        return index ? api::replace_scene(*scene, without_layer(scene->scene, *index))
                     : index.error();
    });
}
