#include "measure.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <stdexcept>

#include "assets/scene_file.h"
#include "scene/edit.h"

namespace starwheel::bench {
namespace {

Scene load(const std::string& name, const Overrides& overrides) {
    auto scene = load_scene(name);
    for (const auto& [key, value] : overrides) {
        if (scene) scene = with_override(*scene, key, value);
    }
    if (!scene) throw std::runtime_error(describe(scene.error()));
    if (const Failure failure = Assets().prepare(*scene))
        throw std::runtime_error(describe(*failure));
    return *scene;
}

}  // namespace

std::vector<double> time_in_turns(const std::vector<Draw>& candidates) {
    using Clock = std::chrono::steady_clock;
    constexpr int turns = 15;
    constexpr double turn_ms = 25;
    std::vector<std::vector<double>> times(candidates.size());
    for (int turn = 0; turn < turns; ++turn) {
        for (size_t i = 0; i < candidates.size(); ++i) {
            int frame = turn * 32;
            candidates[i](frame);
            for (double spent = 0; spent < turn_ms; spent += times[i].back()) {
                const Clock::time_point start = Clock::now();
                candidates[i](++frame);
                times[i].push_back(
                    std::chrono::duration<double, std::milli>(Clock::now() - start).count());
            }
        }
    }
    std::vector<double> medians;
    for (std::vector<double>& ms : times) {
        std::sort(ms.begin(), ms.end());
        medians.push_back(ms[ms.size() / 2]);
    }
    return medians;
}

Player::Player(const std::string& scene, const Overrides& overrides, Workers workers)
    : renderer(load(scene, overrides), {.workers = std::move(workers)}) {}

Draw clear_frame(Size size) {
    return [pixels = std::vector<uint32_t>(size.area())](int) mutable {
        std::memset(pixels.data(), 0, pixels.size() * sizeof(uint32_t));
    };
}

std::string workload_scene(std::string_view name) {
    return fmt::format("{}/{}.toml", BENCH_SCENES, name);
}

}  // namespace starwheel::bench
