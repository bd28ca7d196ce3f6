#pragma once

#include <optional>

#include "scene/scene.h"

// Layers with depth that share one camera: `camera = "main"`.
namespace starwheel {

// The layer whose camera a layer uses: the one that it names, or else itself.
size_t camera_owner(const Scene& scene, size_t layer);

// Whether a key of a layer has no effect, because the layer takes it from another's camera.
bool is_shared_key(const Layer& layer, std::string_view key);

// Refuses a layer whose `camera` names no layer with a camera of its own.
std::optional<ParamError> check_camera_name(const Scene& scene, size_t layer);

// Copies each named camera into the layers that name it.
void share_cameras(Scene& scene);

// The keys that a layer's text sets in vain, to other values than those of the camera it names.
std::vector<std::string_view> overridden_keys(const Scene& scene, size_t layer);

}  // namespace starwheel
