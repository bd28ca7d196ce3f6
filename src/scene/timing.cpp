#include "scene/timing.h"

#include <fmt/format.h>

#include <cmath>

namespace starwheel {

int64_t Timing::default_frames() const {
    return loop_frames > 0 ? loop_frames : fps.frames(Scene().loop.count);
}

double Timing::time_of(int64_t frame) const {
    return fps.seconds(loop_frames > 0 ? frame % loop_frames : frame);
}

double Timing::reduce(double time_s) const {
    // Rounding removes what a large time lost in its last bits, so that twins match exactly.
    const auto to_microsecond = [](double s) { return std::round(s * 1e6) / 1e6; };
    if (loop_frames == 0) return to_microsecond(time_s);
    const double loop = loop_s();
    const double within = to_microsecond(time_s - std::floor(time_s / loop) * loop);
    return within > 0 && within < to_microsecond(loop) ? within : 0;
}

Timing timing_of(const Scene& scene) {
    return {scene.size, scene.fps, scene.loop.count > 0 ? scene.fps.frames(scene.loop.count) : 0};
}

std::vector<std::string> notes_on(const Scene& scene) {
    const Timing timing = timing_of(scene);
    std::vector<std::string> notes;
    if (std::abs(timing.loop_s() - scene.loop.count) > 1e-6) {
        notes.push_back(fmt::format("the loop is {:.6g} s, to make a whole {} frames",
                                    timing.loop_s(), timing.loop_frames));
    }
    if (scene.layers.empty())
        notes.emplace_back("the scene has no [[layer]], so only its background shows");
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        for (const std::string& note : scene.layers[i].effect->behaviour(timing.loop_s()).notes) {
            notes.push_back(scene.layers.size() == 1
                                ? note
                                : fmt::format("layer {}: {}", layer_label(scene, i), note));
        }
    }
    return notes;
}

Failure check_cycles(const Scene& scene) {
    constexpr double most_hz = 3;
    if (scene.allow_flashing) return std::nullopt;
    const double loop_s = timing_of(scene).loop_s();
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const double hz = scene.layers[i].effect->behaviour(loop_s).fastest_cycle_hz;
        if (hz <= most_hz + 1e-9) continue;
        return Error{
            fmt::format(
                "layer {} flashes {:.3g} times a second, and more than {} can cause seizures",
                layer_label(scene, i), hz, most_hz),
            "slow it down, lengthen the loop, or pass --allow-flashing",
            {scene.origin},
            ErrorCode::flashing};
    }
    return std::nullopt;
}

}  // namespace starwheel
