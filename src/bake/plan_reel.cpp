// Decides what of a scene a table holds, on what screen and at what rate.
#include <fmt/format.h>

#include "bake/field.h"
#include "bake/reel.h"
#include "effects/polar/atari.h"
#include "scene/edit.h"

namespace starwheel {
namespace {

constexpr int64_t most_frames = 65535;
constexpr int64_t most_plots = 50'000'000;

Failure change(Scene& scene, size_t layer, std::string_view key, Constant value) {
    auto changed = with_value(scene, layer, key, std::move(value));
    if (!changed) return changed.error();
    scene = std::move(*changed);
    return std::nullopt;
}

// Stars keep their places, and each becomes one primitive with its own full brightness.
Failure reduce_to_points(Scene& scene, size_t layer) {
    // The default count depends on the shape.
    const Curve<double> count = *field_of<Curve<double>>(scene.layers[layer], "count");
    if (auto failure = count.is_constant() ? change(scene, layer, "count", count.at(0)) : Failure{})
        return failure;
    if (auto failure = change(scene, layer, "trail", 0.0)) return failure;
    if (auto failure = change(scene, layer, "sprite", std::string())) return failure;
    return change(scene, layer, "shape", std::string("pixel"));
}

Failure take_layer(Reel& reel, size_t index) {
    const Layer& layer = reel.scene.layers[index];
    const std::string label = layer_label(reel.scene, index);
    if (layer.backdrop) {
        reel.notes.push_back(fmt::format("layer {} is a backdrop, and is left out", label));
        return change(reel.scene, index, "hidden", true);
    }
    const auto stars = layer.effect->stars();
    if (!stars) {
        const Classic* const classic = layer.effect->classic();
        const char* const hint = classic != nullptr && classic->dos_program() != DosProgram::none
                                     ? "bake it as a DOS program: -o spiral.com"
                                 : reel.scene.layers.size() > 1
                                     ? "--layer NAME picks one layer of several"
                                     : "";
        return Error{fmt::format("a table holds stars or bubbles, and layer {} is {}", label,
                                 layer.effect_name()),
                     hint};
    }
    (stars->are_bubbles ? reel.has_bubbles : reel.has_stars) = true;
    return reel.source == Reel::Source::primitives ? reduce_to_points(reel.scene, index)
                                                   : Failure{};
}

void choose_screen(Reel& reel) {
    Scene& scene = reel.scene;
    if (const auto video_mode = timing_of(scene).video_mode) {
        reel.screen = video_mode->grid;
        reel.fps = {video_mode->frames_per_second, 1};
        if (video_mode->period > 0) scene.sets_loop = false;
        if ((scene.sets_size && scene.size != reel.screen) ||
            (scene.sets_fps && scene.fps != reel.fps))
            reel.notes.emplace_back("a classic keeps its own screen and rate");
        const Curve<double>& opacity = scene.layers.front().opacity;
        if (!opacity.is_constant() || opacity.at(0) != 1)
            reel.notes.emplace_back("a classic's opacity is left out");
    } else {
        const Size size = scene.sets_size ? scene.size : st_screen;
        reel.screen = scene.canvas.grid.area() > 0 ? scene.canvas.grid : size;
        reel.fps = scene.sets_fps ? scene.fps : FrameRate{atari_hz, 1};
        if (scene.canvas.shorter_side > 0 && scene.canvas.grid.area() == 0)
            reel.notes.emplace_back("canvas is left out; --size sets the table's screen");
    }
    scene.canvas = {.grid = reel.screen};
    scene.size = reel.screen;
    scene.fps = reel.fps;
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
    if (stars * static_cast<double>(frames) <= most_plots) return std::nullopt;
    return Error{fmt::format("{} stars times {} frames is more than a table's {} records", stars,
                             frames, most_plots),
                 "lower count, or shorten the loop"};
}

}  // namespace

Result<Reel> plan_reel(Scene scene) {
    Reel reel{std::move(scene)};
    if (const Classic* const classic = reel.scene.classic())
        reel.source =
            classic->has_star_paths() ? Reel::Source::atari_paths : Reel::Source::classic_screens;
    for (size_t i = 0; i < reel.scene.layers.size(); ++i) {
        if (auto failure = reel.scene.layers[i].hidden ? Failure{} : take_layer(reel, i))
            return *failure;
    }
    choose_screen(reel);
    const auto video_mode = timing_of(reel.scene).video_mode;
    const int64_t frames =
        video_mode && video_mode->period > 0 ? video_mode->period : default_frames(reel.scene);
    if (auto failure = check_length(reel.scene, frames)) return *failure;
    reel.frames.resize(static_cast<size_t>(frames));
    for (std::string& note : notes_on(reel.scene)) reel.notes.push_back(std::move(note));

    constexpr Color white{255, 255, 255};
    const Color background = reel.scene.background.values().front().front();
    reel.st_palette = reel.has_bubbles
                          ? std::array<Color, 4>{background, {36, 73, 146}, {109, 182, 255}, white}
                          : std::array<Color, 4>{background, {146, 146, 146}, white, white};
    return reel;
}

}  // namespace starwheel
