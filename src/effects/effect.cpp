#include "effects/effect.h"

#include <array>

#include "effects/starfield/starfield.h"

namespace starwheel {
namespace {

struct Entry {
    std::string_view name;
    std::unique_ptr<Effect> (*make)();
};

template <class Kind>
std::unique_ptr<Effect> make() {
    return std::make_unique<Kind>();
}

constexpr Entry effects[] = {
    {"starfield", make<Starfield>},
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

std::unique_ptr<Effect> make_effect(size_t index) {
    return effects[index].make();
}

}  // namespace starwheel
