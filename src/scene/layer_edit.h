#pragma once

#include <string_view>
#include <vector>

#include "scene/scene.h"

// Adding, copying, ordering and removing layers. A layer takes its comments along. One that changes
// position is given its old position as its layer_seed, so that it keeps its picture.
namespace starwheel {

// The effects that can be drawn together with the scene's layers.
std::vector<std::string_view> addable_effects(const Scene& scene);

// Where a new layer goes. Titles and pictures go on top, and a backdrop just above the other
// backdrops. The rest go before the lens, or without one before the titles and pictures on top.
size_t index_of_new_layer(const Scene& scene, std::string_view effect);
// The new layer has its effect's starting keys, and a layer_seed that no other has.
Result<Scene> with_layer_added(const Scene& scene, std::string_view effect);
// The copy comes just after the layer, and differs only in its name.
Result<Scene> with_layer_duplicated(const Scene& scene, size_t index);
// `to` is its index afterwards.
Result<Scene> with_layer_moved(const Scene& scene, size_t from, size_t to);
Result<Scene> without_layer(const Scene& scene, size_t index);

}  // namespace starwheel
