// `--set`. In place of a key, a title's name sets its words and a picture's name its file. "text"
// and "logo" add such a layer if the scene has none.
#include <fmt/format.h>

#include <algorithm>

#include "effects/text/clock_typeface.h"
#include "scene/edit.h"
#include "scene/layer_edit.h"

namespace starwheel {
namespace {

// The key that holds what a layer shows, or "" if it shows nothing of the user's.
std::string_view content_key(const Layer& layer) {
    if (layer.effect_name() == "text") return "text";
    return layer.effect_name() == "image" ? "file" : "";
}

// Above the middle, where a title leaves room.
Result<Scene> with_logo_added(const Scene& scene) {
    const size_t index = index_of_new_layer(scene, "image");
    auto added = with_layer_added(scene, "image");
    const std::pair<const char*, Constant> keys[] = {
        {"name", std::string("logo")}, {"scale", 0.2}, {"center_y", 0.22}};
    for (const auto& [key, value] : keys) {
        if (added) added = with_value(*added, index, key, Literal(value));
    }
    return added;
}

// `unknown` says why `name` is not a key.
Result<Scene> with_content(const Scene& scene, std::string_view name, std::string_view value,
                           const Error& unknown) {
    const auto layer = find_layer(scene, name);
    if (layer) {
        const std::string_view key = content_key(scene.layers[*layer]);
        if (key.empty()) return unknown;
        return with_override(scene, fmt::format("{}.{}", *layer + 1, key), value);
    }
    const auto is_title = [](const Layer& other) { return content_key(other) == "text"; };
    const bool lacks_title = std::none_of(scene.layers.begin(), scene.layers.end(), is_title);
    if (!scene.is_composable() || (name != "logo" && (name != "text" || !lacks_title)))
        return unknown;
    const auto added = name == "logo" ? with_logo_added(scene) : with_layer_added(scene, "text");
    return added ? with_override(*added, name, value) : added;
}

// A preset's place for a logo is hidden until it has one.
bool fills_empty_picture(const Scene& scene, const SceneParam& target, std::string_view value) {
    return target.layer && scene.layers[*target.layer].hidden && target.param.key == "file" &&
           std::get<std::string*>(target.param.field)->empty() && !value.empty();
}

// The short way to set a title must not take a countdown's clock away.
bool drops_clock(const Scene& scene, std::string_view path, const SceneParam& target,
                 std::string_view value) {
    return path == "text" && target.layer &&
           scene.layers[*target.layer].effect->countdown_s() > 0 && !value.empty() &&
           !has_clock(value);
}

}  // namespace

Result<Scene> with_override(const Scene& scene, std::string_view path, std::string_view value) {
    Scene trial = scene;
    const auto target = find_scene_param(trial, path);
    if (!target) return with_content(scene, path, value, target.error());
    const auto literal =
        literal_from_flag(target->param, drops_clock(scene, path, *target, value)
                                             ? fmt::format("{}\n{}", value, clock_placeholder)
                                             : std::string(value));
    if (!literal) return literal.error();
    const bool reveals = fills_empty_picture(scene, *target, value);
    if (auto failure = assign(target->param, *literal, scene.time_base)) return *failure;
    auto changed = with_value(scene, target->layer, target->param.key, *literal);
    return changed && reveals ? with_value(*changed, target->layer, "hidden", std::nullopt)
                              : changed;
}

}  // namespace starwheel
