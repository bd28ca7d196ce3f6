#include "scene/presets.h"

#include <fmt/format.h>

#include "base/text.h"
#include "scene/read.h"

namespace starwheel {
namespace {

constexpr Preset all_presets[] = {
#include "presets.inc"
};

}  // namespace

std::string_view Preset::description() const {
    return trimmed(source.substr(1, source.find('\n')));
}

std::span<const Preset> presets() {
    return all_presets;
}

const Preset* find_preset(std::string_view name) {
    for (const Preset& preset : all_presets) {
        if (canonical_name(preset.name) == canonical_name(name)) return &preset;
    }
    return nullptr;
}

Result<Scene> read_preset(std::string_view name) {
    if (const Preset* preset = find_preset(name)) {
        return read_scene(std::string(preset->source), std::string(preset->name));
    }
    std::vector<std::string_view> names;
    for (const Preset& preset : all_presets) names.push_back(preset.name);
    return Error{fmt::format("there is no preset named {}", in_quotes(name)), suggest(name, names)};
}

}  // namespace starwheel
