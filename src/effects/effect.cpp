#include "effects/effect.h"

#include <algorithm>
#include <array>

#include "effects/classic/common.h"
#include "effects/galaxy/galaxy.h"
#include "effects/gradient.h"
#include "effects/image.h"
#include "effects/kinds.h"
#include "effects/lens.h"
#include "effects/nebula/nebula.h"
#include "effects/nebula3d/nebula3d.h"
#include "effects/polar/polar.h"
#include "effects/sky/planet.h"
#include "effects/sky/sky.h"
#include "effects/spiral/spiral.h"
#include "effects/starfield/starfield.h"
#include "effects/text/text.h"
#include "effects/wipe/wipe.h"
#include "effects/wormhole/wormhole.h"

namespace starwheel {
namespace {

struct Entry {
    std::string_view name;
    Polymorphic<Effect> (*make)();
    // A key that an effect gains goes here if another has it, so that commands keep their meaning.
    std::array<std::string_view, 3> secondary_keys = {};
    BillboardKeys* (*billboard)(Effect&) = nullptr;
};

template <class Kind>
Polymorphic<Effect> make() {
    return Polymorphic<Effect>(std::in_place_type<Kind>);
}

template <class Kind>
BillboardKeys* billboard_of(Effect& effect) {
    return &static_cast<Kind&>(effect).billboard;
}

constexpr Entry effects[] = {
    {"starfield", make<Starfield>},
    {"polar", make<Polar>},
    {"spiral", make<Spiral>, {"bend"}},
    {"wormhole", make<Wormhole>},
    {"nebula", make<Nebula>},
    {"nebula3d", make<Nebula3d>},
    {"sky", make<Sky>},
    {"galaxy", make<Galaxy>},
    {"planet", make<Planet>},
    {"gradient", make<Gradient>},
    {"text", make<Text>, {"scale"}, billboard_of<Text>},
    {"image", make<ImageLayer>, {"glow", "glow_size", "glow_color"}, billboard_of<ImageLayer>},
    {"wipe", make<Wipe>},
    {"lens", make<Lens>},
    {"outlaw", make_outlaw},
    {"asphyxia", make_asphyxia},
    {"mac", make_mac},
    {"k29", make_k29},
    {"k29-pascal", make_k29_pascal},
};

constexpr auto names = [] {
    std::array<std::string_view, std::size(effects)> all;
    for (size_t i = 0; i < all.size(); ++i) all[i] = effects[i].name;
    return all;
}();

}  // namespace

std::span<const std::string_view> effect_names() {
    return names;
}

Polymorphic<Effect> make_effect(size_t index) {
    return effects[index].make();
}

bool is_secondary_key(size_t kind, std::string_view key) {
    const auto& keys = effects[kind].secondary_keys;
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

BillboardKeys* billboard_keys(size_t kind, Effect& effect) {
    return effects[kind].billboard != nullptr ? effects[kind].billboard(effect) : nullptr;
}

}  // namespace starwheel
