// The lens against OpenCV, and the presets, most of which end in a lens, in units.
#include <fmt/format.h>

#include <algorithm>

#include "export/threads.h"
#include "measure.h"
#include "rivals/rivals.h"
#include "scene/presets.h"
#include "scene/read.h"

namespace starwheel::bench {
namespace {

// Gas that is drawn in depth has four times the budget.
bool draws_volume(std::string_view preset, const Scene& scene) {
    if (preset == "galaxy" || preset == "wormhole") return true;
    return std::ranges::any_of(
        scene.layers, [](const Layer& layer) { return layer.effect_name() == "nebula3d"; });
}

}  // namespace

void compare_lens() {
    Player plain(workload_scene("streaks"), {{"count", "7400"}});
    const Scene& streaks = plain.renderer.scene();
    Renderer filmed(*read_scene(
        streaks.source + "[[layer]]\neffect = 'lens'\nbloom = 1\nvignette = 0.5\ngrain = 0.3\n",
        streaks.origin));
    Frame frame;
    const auto ms = time_in_turns(
        {std::ref(plain), [&](int index) { filmed.draw(filmed.timing().time_of(index), frame); },
         rivals::opencvLens(streaks.size.width, streaks.size.height)});
    const double added_ms = ms[1] - ms[0];
    constexpr double target = 5;
    fmt::print(
        "| Bloom, vignette and grain on | Without, ms | With, ms | Added, ms | OpenCV, ms "
        "| Against OpenCV | Target | Verdict |\n|---|--:|--:|--:|--:|--:|--:|---|\n"
        "| streaks 20000 | {:.2f} | {:.2f} | {:.2f} | {:.2f} | {:.2f}x | {}x | {} |\n",
        ms[0], ms[1], added_ms, ms[2], ms[2] / added_ms, target,
        verdict(ms[2] >= target * added_ms));
}

void time_presets() {
    Threads two(2);
    rivals::Target target{1920, 1080, 20'000};
    const Draw unit = rivals::plainShapes(target, true);
    fmt::print(
        "| Preset | 1080p on one thread, ms | One unit, ms | Units | Limit | Verdict "
        "| On two, ms | 60 fps on two | 4K on two, ms |\n|---|--:|--:|--:|--:|---|--:|---|--:|\n");
    for (const Preset& preset : presets()) {
        Player small(std::string(preset.name), {{"size", "1080p"}});
        Player paired(std::string(preset.name), {{"size", "1080p"}}, two.workers());
        Player large(std::string(preset.name), {{"size", "4k"}}, two.workers());
        const auto ms = time_in_turns({std::ref(small), unit, std::ref(paired), std::ref(large)});
        const int limit = draws_volume(preset.name, small.renderer.scene()) ? 4 : 1;
        fmt::print("| {} | {:.2f} | {:.2f} | {:.2f} | {} | {} | {:.2f} | {} | {:.2f} |\n",
                   preset.name, ms[0], ms[1], ms[0] / ms[1], limit, verdict(ms[0] <= limit * ms[1]),
                   ms[2], verdict(ms[2] <= 1000.0 / 60), ms[3]);
    }
}

}  // namespace starwheel::bench
