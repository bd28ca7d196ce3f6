// The input is lines of KEY=VALUE, set in turn on scenes that are laid out in different ways.
#include "base/text.h"
#include "require.h"
#include "scene/edit.h"
#include "scene/read.h"

namespace starwheel::fuzz {
namespace {

constexpr const char* layouts[] = {
    "loop = 4 # ★\n[[layer]]\nname = 'main'\ncolors = [\n'red', # warm\n]\n[[layer]]\neffect = "
    "'text'",
    "bpm = 90\r\nbeats = 4\r\n[Layer]\r\nSpeed = [{at = '1b', value = 1}]\r\n",
    "layer = [{name = 'é', effect = 'image'}, {}, {effect = 'spiral', arms = 2}]",
    "[[layer]]\neffect = 'k29'\n",
};

}  // namespace

void try_input(std::string_view input) {
    Scene scene = *read_scene(layouts[input.size() % std::size(layouts)], "a.toml");
    for (const std::string_view line : split(input, '\n')) {
        const size_t equals = line.find('=');
        if (equals == std::string_view::npos) return;
        const auto changed = with_override(scene, line.substr(0, equals), line.substr(equals + 1));
        if (!accepted(changed)) {
            const Error& error = changed.error();
            require(error.place.line == 0 || error.message.find("not valid TOML") == line.npos,
                    "an override leaves the scene TOML: " + describe(error));
            return;
        }
        require(changed->layers.size() == scene.layers.size(), "an override keeps the layers");
        scene = *changed;
    }
}

}  // namespace starwheel::fuzz
