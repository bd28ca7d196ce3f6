// What the table of effects says of each kind, by its index into `effect_names`.
#pragma once

#include <string_view>

namespace starwheel {

class Effect;
struct BillboardKeys;

// Whether `--set`, given this key without a layer's name, prefers another effect that has it.
bool is_secondary_key(size_t kind, std::string_view key);

// Null unless an effect of this kind can be a billboard.
BillboardKeys* billboard_keys(size_t kind, Effect& effect);

}  // namespace starwheel
