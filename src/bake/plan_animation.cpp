// Decides what of a scene a table holds, on what screen and at what rate.
#include <fmt/format.h>

#include "bake/baked_animation.h"
#include "bake/field.h"
#include "effects/polar/atari.h"
#include "scene/edit.h"
#include "scene/palette.h"

namespace starwheel {
namespace {

constexpr int64_t most_frames = 65535;
constexpr int64_t most_points = 50'000'000;

Failure change(Scene& scene, size_t layer, std::string_view key, Constant value) {
    auto changed = with_value(scene, layer, key, std::move(value));
    if (!changed) return changed.error();
    scene = std::move(*changed);
    return std::nullopt;
}

// Changes the layer so that each star is one point at its full brightness, in the same place.
Failure reduce_to_points(Scene& scene, size_t layer) {
    // The default count depends on the shape.
    const Curve<double> count = *field_of<Curve<double>>(scene.layers[layer], "count");
    if (auto failure = count.is_constant() ? change(scene, layer, "count", count.at(0)) : Failure{})
        return failure;
    if (auto failure = change(scene, layer, "trail", 0.0)) return failure;
    if (auto failure = change(scene, layer, "sprite", std::string())) return failure;
    return change(scene, layer, "shape", std::string("pixel"));
}

Failure add_layer(BakedAnimation& animation, size_t index) {
    const Layer& layer = animation.scene.layers[index];
    const std::string label = layer_label(animation.scene, index);
    if (layer.backdrop || layer.effect->lens() != nullptr) {
        animation.notes.push_back(fmt::format("layer {} is a {}, and is left out", label,
                                              layer.backdrop ? "backdrop" : "lens"));
        return change(animation.scene, index, "hidden", true);
    }
    const auto stars = layer.effect->stars();
    if (!stars) {
        const Classic* const classic = layer.effect->classic();
        const char* const hint = classic != nullptr && classic->dos_program() != DosProgram::none
                                     ? "bake it as a DOS program: -o spiral.com"
                                 : animation.scene.layers.size() > 1
                                     ? "--layer NAME picks one layer of several"
                                     : "";
        return Error{fmt::format("a table holds stars or bubbles, and layer {} is {}", label,
                                 layer.effect_name()),
                     hint};
    }
    (stars->are_bubbles ? animation.has_bubbles : animation.has_stars) = true;
    return animation.source == BakedAnimation::Source::primitives
               ? reduce_to_points(animation.scene, index)
               : Failure{};
}

void choose_screen(BakedAnimation& animation) {
    Scene& scene = animation.scene;
    if (const auto video_mode = timing_of(scene).video_mode) {
        animation.screen = video_mode->grid;
        animation.fps = {video_mode->frames_per_second, 1};
        if (video_mode->period > 0) scene.sets_loop = false;
        if ((scene.sets_size && scene.size != animation.screen) ||
            (scene.sets_fps && scene.fps != animation.fps))
            animation.notes.emplace_back("a classic keeps its own screen and rate");
        const Curve<double>& opacity = scene.layers.front().opacity;
        if (!opacity.is_constant() || opacity.at(0) != 1)
            animation.notes.emplace_back("a classic's opacity is left out");
    } else {
        const Size size = scene.sets_size ? scene.size : st_screen;
        animation.screen = scene.canvas.grid.area() > 0 ? scene.canvas.grid : size;
        animation.fps = scene.sets_fps ? scene.fps : FrameRate{atari_hz, 1};
        if (scene.canvas.shorter_side > 0 && scene.canvas.grid.area() == 0)
            animation.notes.emplace_back("canvas is left out; --size sets the table's screen");
    }
    scene.canvas = {.grid = animation.screen};
    scene.size = animation.screen;
    scene.fps = animation.fps;
}

Failure check_length(const Scene& scene, int64_t frames) {
    const auto video_mode = timing_of(scene).video_mode;
    const int64_t most = std::min(most_frames, video_mode ? video_mode->last_frame : most_frames);
    if (frames > most) {
        return Error{
            fmt::format("the loop has {} frames, and this table can have {}", frames, most),
            "shorten it with --loop"};
    }
    double stars = 0;
    for (const Layer& layer : scene.layers) stars += layer.hidden ? 0 : layer.effect->stars()->most;
    if (stars == 0) return Error{"the scene shows no stars or bubbles"};
    if (stars * static_cast<double>(frames) <= most_points) return std::nullopt;
    return Error{fmt::format("{} stars times {} frames is more than a table's {} records", stars,
                             frames, most_points),
                 "lower count, or shorten the loop"};
}

}  // namespace

Result<BakedAnimation> plan_animation(Scene scene) {
    BakedAnimation animation{recolored(std::move(scene))};
    if (const Classic* const classic = animation.scene.classic())
        animation.source = classic->has_star_paths() ? BakedAnimation::Source::atari_paths
                                                     : BakedAnimation::Source::classic_screens;
    for (size_t i = 0; i < animation.scene.layers.size(); ++i) {
        if (auto failure = animation.scene.layers[i].hidden ? Failure{} : add_layer(animation, i))
            return *failure;
    }
    choose_screen(animation);
    const auto video_mode = timing_of(animation.scene).video_mode;
    const int64_t frames =
        video_mode && video_mode->period > 0 ? video_mode->period : default_frames(animation.scene);
    if (auto failure = check_length(animation.scene, frames)) return *failure;
    animation.frames.resize(static_cast<size_t>(frames));
    for (std::string& note : notes_on(animation.scene)) animation.notes.push_back(std::move(note));

    constexpr Color white{255, 255, 255};
    const Color background = animation.scene.background.values().front().front();
    animation.st_palette =
        animation.has_bubbles
            ? std::array<Color, 4>{background, {36, 73, 146}, {109, 182, 255}, white}
            : std::array<Color, 4>{background, {146, 146, 146}, white, white};
    return animation;
}

}  // namespace starwheel
