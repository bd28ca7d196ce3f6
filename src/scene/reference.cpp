#include "scene/reference.h"

#include <fmt/format.h>

#include "scene/scene.h"

namespace starwheel {
namespace {

std::string section(std::string_view title, const Params& params) {
    std::string text = fmt::format(
        "\n## {}\n\n| Key | Default | Takes | Unit | Kind | Meaning |\n|---|---|---|---|---|---|\n",
        title);
    for (const Param& param : params) {
        text += fmt::format("| `{}` | `{}` | {} | {} | {} | {} |\n", param.key,
                            to_toml(value_of(param)), accepted_values(param), param.unit,
                            variability(param), param.help);
    }
    return text;
}

}  // namespace

std::string parameter_reference() {
    std::string text =
        "# Parameters\n\n"
        "`starwheel list --parameters` prints this page from the parameter table.\n\n"
        "A length in px is in pixels of a frame whose shorter side is 1080, and scales with the\n"
        "frame. The kind says how the engine reads a value: once (fixed), at each frame's time\n"
        "(animatable), or through its integral (rate). The last two take\n"
        "[keyframes and waves](scenes.md#animation), and can [follow a sound](music.md).\n";
    text += section("Scene", Scene().params());
    text += section("Every layer", Layer().own_params());
    for (size_t i = 0; i < effect_names().size(); ++i) {
        text += section(fmt::format("Effect `{}`", effect_names()[i]), make_effect(i)->params());
    }
    return text;
}

}  // namespace starwheel
