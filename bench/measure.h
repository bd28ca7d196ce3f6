#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/renderer.h"

namespace starwheel::bench {

using Draw = std::function<void(int frame)>;

// Returns each function's median milliseconds a frame. They take short turns, so that noise affects
// all alike, and each turn starts with an untimed frame that warms the caches.
std::vector<double> time_in_turns(const std::vector<Draw>& candidates);

using Overrides = std::vector<std::pair<std::string, std::string>>;

// Starwheel as its users run it: a scene, a renderer and a frame that is drawn into again.
struct Player {
    Player(const std::string& scene, const Overrides& overrides, Workers workers = {});

    void operator()(int index) { renderer.draw(renderer.timing().time_of(index), frame); }

    Renderer renderer;
    Frame frame;
};

// Clears a frame of this size: the limit that memory sets.
Draw clear_frame(Size size);

std::string workload_scene(std::string_view name);

inline const char* verdict(bool met) {
    return met ? "met" : "MISSED";
}

// Each prints one Markdown table.
void compare_workloads(bool with_libraries);
void compare_sprites();
void compare_volume();
void compare_lens();
void compare_videos();
void compare_pictures();
void compare_hosts();
void compare_obs();
void compare_sound_speed();
void compare_sound_accuracy();
void time_baking();
void time_wide();
void time_interfaces();
void time_players();
void time_budgets();
void time_presets();
void time_first_frames();
void time_threads();
void time_growth();
void measure_memory();

}  // namespace starwheel::bench
