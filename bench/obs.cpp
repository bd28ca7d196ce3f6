// The OBS source as built, in libobs, beside the library drawing the same scene with no guard.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <starwheel/starwheel.hpp>
#include <utility>

#include "obs/host.h"

namespace starwheel::test {
namespace {

constexpr int timed_frames = 100;

double own_cpu_s() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

struct FrameCosts {
    double engine_ms;
    double source_ms;

    [[nodiscard]] double ratio() const { return source_ms / engine_ms; }
};

// Processor time for each new picture on the canvas. The engine draws one frame beside each, so
// that both meet the same noise, and find the caches as cold.
FrameCosts time_pictures(ObsHost& host, Renderer& engine, int pictures) {
    double engine_s = 0;
    std::string last = host.next_frame();
    const double before_s = threads_named("starwheel").cpu_s;
    for (int seen = 0; seen < pictures;) {
        const std::string frame = host.next_frame();
        if (std::exchange(last, frame) == frame) continue;
        engine_s -= own_cpu_s();
        engine.draw_kept(1.0 * ++seen / ObsHost::fps, 1920, 1080);
        engine_s += own_cpu_s();
    }
    return {1000 * engine_s / pictures,
            1000 * (threads_named("starwheel").cpu_s - before_s) / pictures};
}

double hidden_ms(ObsHost& host) {
    for (int i = 0; i < 5; ++i) host.next_frame();
    const double before_s = threads_named("starwheel").cpu_s;
    for (int i = 0; i < ObsHost::fps; ++i) host.next_frame();
    return 1000 * (threads_named("starwheel").cpu_s - before_s);
}

void compare_obs_source() {
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    ObsHost host;
    fmt::print(
        "| Scene | Engine, ms | OBS source, first 5 s | After 12 s | At most 1.2x | Hidden, ms a "
        "second |\n"
        "|---|--:|--:|--:|---|--:|\n");
    for (const char* preset : {"cruise", "warp", "spiral", "starting-soon", "galaxy", "retro"}) {
        auto renderer = Renderer::create_unchecked(*Scene::open(preset));
        const OBSSceneItem item = host.add(fmt::format(
            R"({{"scene": "{}", "threads": 1, "canvas_size": false, "width": 1920, "height": 1080}})",
            preset));
        const vec2 scale{{{ObsHost::width / 1920.0F, ObsHost::height / 1080.0F}}};
        obs_sceneitem_set_scale(item, &scale);
        time_pictures(host, *renderer, 5);
        const FrameCosts first = time_pictures(host, *renderer, timed_frames);
        // The flash guard may look ahead until it has seen the whole loop.
        for (int i = 0; i < 7 * ObsHost::fps; ++i) host.next_frame();
        const FrameCosts later = time_pictures(host, *renderer, timed_frames);
        obs_sceneitem_set_visible(item, false);
        fmt::print("| {} | {:.2f} | {:.2f}x | {:.2f}x | {} | {:.3f} |\n", preset, later.engine_ms,
                   first.ratio(), later.ratio(),
                   std::max(first.ratio(), later.ratio()) <= 1.2 ? "met" : "MISSED",
                   hidden_ms(host));
        host.clear();
    }
}

}  // namespace
}  // namespace starwheel::test

int main() try { starwheel::test::compare_obs_source(); } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
