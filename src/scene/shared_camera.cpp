#include "scene/shared_camera.h"

#include <fmt/format.h>

#include "base/text.h"
#include "effects/starfield/camera.h"

namespace starwheel {
namespace {

std::string_view leader_of(const Layer& layer) {
    const FlightCamera* const camera = layer.effect->camera();
    return camera != nullptr ? camera->leader : std::string_view();
}

std::optional<size_t> layer_named(const Scene& scene, std::string_view name) {
    for (size_t i = 0; !name.empty() && i < scene.layers.size(); ++i) {
        if (canonical_name(scene.layers[i].name) == canonical_name(name)) return i;
    }
    return std::nullopt;
}

// A title or a picture may follow a camera, but has none of its keys.
bool has_flight_keys(const Layer& layer) {
    const FlightCamera* const camera = layer.effect->camera();
    return camera != nullptr && !camera->only_follows;
}

bool has_own_camera(const Scene& scene, size_t layer) {
    return has_flight_keys(scene.layers[layer]) && camera_owner(scene, layer) == layer;
}

}  // namespace

size_t camera_owner(const Scene& scene, size_t layer) {
    return layer_named(scene, leader_of(scene.layers[layer])).value_or(layer);
}

bool is_shared_key(const Layer& layer, std::string_view key) {
    const std::string_view leader = leader_of(layer);
    if (leader.empty() || canonical_name(leader) == canonical_name(layer.name)) return false;
    if (!has_flight_keys(layer)) return false;
    FlightCamera camera;
    const Params params = camera.params();
    const Param* const param = find_param(params, key);
    return param != nullptr && param->key != "camera";
}

std::optional<ParamError> check_camera_name(const Scene& scene, size_t layer) {
    const std::string_view name = leader_of(scene.layers[layer]);
    const std::optional<size_t> owner = layer_named(scene, name);
    if (name.empty() || (owner && has_own_camera(scene, *owner))) return std::nullopt;
    if (owner && has_flight_keys(scene.layers[*owner])) {
        return ParamError{"camera",
                          {fmt::format("layer {} has no camera of its own", in_quotes(name)),
                           fmt::format("it shares that of {}, so name that layer",
                                       in_quotes(leader_of(scene.layers[*owner])))}};
    }
    std::vector<std::string_view> names;
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        if (i != layer && !scene.layers[i].name.empty() && has_own_camera(scene, i))
            names.push_back(scene.layers[i].name);
    }
    return ParamError{
        "camera",
        {owner ? fmt::format("layer {} has no depth, and so no camera", in_quotes(name))
               : fmt::format("no layer is named {}", in_quotes(name)),
         names.empty() ? "camera takes the name of a starfield layer" : suggest(name, names)}};
}

void share_cameras(Scene& scene) {
    for (Layer& layer : scene.layers) {
        if (FlightCamera* const camera = layer.effect->camera()) camera->shared_occlusion_cost = 0;
    }
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const FlightCamera* const own = scene.layers[i].effect->camera();
        FlightCamera* const used = scene.layers[camera_owner(scene, i)].effect->camera();
        if (own != nullptr && used != nullptr && !scene.layers[i].hidden)
            used->shared_occlusion_cost += own->occlusion_cost;
    }
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const size_t owner = camera_owner(scene, i);
        if (owner != i && has_own_camera(scene, owner))
            scene.layers[i].effect->camera()->follow(*scene.layers[owner].effect->camera());
    }
}

std::vector<std::string_view> overridden_keys(const Scene& scene, size_t layer) {
    std::vector<std::string_view> keys;
    if (camera_owner(scene, layer) == layer || !has_flight_keys(scene.layers[layer])) return keys;
    FlightCamera camera = *scene.layers[layer].effect->camera();
    for (const Param& param : camera.params()) {
        const Entry* const entry = scene.source_map.layers[layer].find(param.key);
        if (entry == nullptr || param.key == "camera") continue;
        const std::string shared = to_flag(param);
        assign(param, *entry->value, scene.time_base);
        if (to_flag(param) != shared) keys.push_back(param.key);
    }
    return keys;
}

}  // namespace starwheel
