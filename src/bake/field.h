#pragma once

#include "scene/scene.h"

namespace starwheel {

// Empty if the layer has no such parameter, or one of another type.
template <class Value>
std::optional<Value> field_of(Layer layer, std::string_view key) {
    const Params params = layer.effect->params();
    const Param* const param = find_param(params, key);
    const auto* const field = param != nullptr ? std::get_if<Value*>(&param->field) : nullptr;
    return field != nullptr ? std::optional(**field) : std::nullopt;
}

}  // namespace starwheel
