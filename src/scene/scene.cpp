#include "scene/scene.h"

#include "base/hash.h"

namespace starwheel {
namespace {

constexpr std::string_view blend_names[] = {"normal", "add", "screen", "multiply"};

}  // namespace

Params Layer::own_params() {
    return {
        {.key = "name",
         .field = &name,
         .help = "What --set calls the layer. Bare keys go to the layer named \"main\"."},
        {.key = "effect",
         .field = &kind,
         .choices = effect_names(),
         .help = "What the layer draws."},
        {.key = "opacity", .field = &opacity, .range = {0, 1}, .help = "Scales the layer's light."},
        {.key = "blend",
         .field = &blend,
         .choices = blend_names,
         .help = "How it meets what is behind it. Under normal, stars and gas add their light and "
                 "the rest cover."},
        {.key = "backdrop",
         .field = &backdrop,
         .help =
             "Leaves the layer out under --alpha, like the background. A gradient starts as one."},
        {.key = "layer_seed",
         .field = &layer_seed,
         .range = {0, UINT32_MAX},
         .help = "Another number gives this layer alone other stars. By default it is the layer's "
                 "position, from 1.",
         .editor_hint = EditorHint::code},
        {.key = "hidden", .field = &hidden, .help = "Leaves the layer out."},
    };
}

Params Layer::params() {
    return joined({own_params(), effect->params()});
}

Params Scene::params() {
    return {
        {.key = "version",
         .field = &version,
         .range = {1, scene_version},
         .help = "The version of the scene format."},
        {.key = "loop",
         .field = &loop,
         .range = {0, 86400},
         .unit = "s",
         .help = "The length of the loop, fitted to whole frames; 0 never repeats."},
        {.key = "duration",
         .field = &duration,
         .range = {0, 86400},
         .unit = "s",
         .help = "With loop = 0, the length of a scene that plays once and holds its end; 0 is "
                 "none."},
        {.key = "bpm",
         .field = &bpm,
         .range = {0, 1000},
         .unit = "beats/min",
         .help = "A tempo, which with beats sets the loop; 0 is none. \"auto\" finds the sound's.",
         .is_auto = &bpm_is_auto},
        {.key = "beats", .field = &beats, .range = {1, 1024}, .help = "Beats in the loop."},
        {.key = "audio",
         .field = &audio,
         .unit = file_unit,
         .help = "A sound file, which videos carry and values can follow."},
        {.key = "seed",
         .field = &seed,
         .range = {0, UINT32_MAX},
         .help = "Another seed gives other stars.",
         .editor_hint = EditorHint::code},
        {.key = "background",
         .field = &background,
         .range = {1, 64},
         .help = "The colour behind all layers, or a gradient from top to bottom."},
        {.key = "palette",
         .field = &palette,
         .range = {0, 5},
         .help = "Recolours the whole scene to one to five colours, of which the first is seen "
                 "most. Pictures keep their own."},
        {.key = "size",
         .field = &size,
         .help = "The output's size: 720p, 1080p, 1440p, 4k, 8k, vertical, square, or up to 16384 "
                 "a side."},
        {.key = "fps", .field = &fps, .help = "Frames a second, from 1 to 1000."},
        {.key = "canvas",
         .field = &canvas,
         .help = "Draws with big hard pixels: 200 on the shorter side, or a letterboxed "
                 "\"320x200\"; 0 is off."},
        {.key = "allow_flashing",
         .field = &allow_flashing,
         .help = "Skips the flash check. Flashing can cause seizures."},
    };
}

std::string layer_label(const Scene& scene, size_t index) {
    const std::string& name = scene.layers[index].name;
    return name.empty() ? std::to_string(index + 1) : name;
}

uint64_t Scene::seed_of(size_t layer) const {
    return hash(static_cast<uint64_t>(seed), layers[layer].layer_seed - 1);
}

uint32_t Scene::classic_seed() const {
    return static_cast<uint32_t>(seed + layers.front().layer_seed - 1);
}

Scene Scene::at_size(Size other) const {
    Scene scene = *this;
    scene.size = other;
    scene.sets_size = true;
    return scene;
}

}  // namespace starwheel
