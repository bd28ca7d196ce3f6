// The OBS source as built, in libobs, beside the library drawing the same scene with no guard.
#include <fmt/format.h>

#include <cstdio>
#include <ctime>
#include <starwheel/starwheel.hpp>
#include <utility>

#include "obs/host.h"

namespace starwheel::test {
namespace {

constexpr int timed_frames = 60;

double own_cpu_s() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

// Each frame is drawn at OBS's pace too, so that it finds the caches as cold as the source does.
double engine_ms(ObsHost& host, const char* preset) {
    auto renderer = Renderer::create_unchecked(*Scene::open(preset));
    renderer->draw_kept(0, 1920, 1080);
    double cpu_s = 0;
    for (int frame = 1; frame <= timed_frames; ++frame) {
        host.next_frame();
        cpu_s -= own_cpu_s();
        renderer->draw_kept(1.0 * frame / ObsHost::fps, 1920, 1080);
        cpu_s += own_cpu_s();
    }
    return 1000 * cpu_s / timed_frames;
}

// The processor time of the source's thread for each new picture on the canvas.
double source_ms(ObsHost& host, int pictures) {
    const double before_s = threads_named("starwheel").cpu_s;
    std::string last = host.next_frame();
    for (int seen = 0; seen < pictures;) {
        const std::string frame = host.next_frame();
        if (std::exchange(last, frame) != frame) ++seen;
    }
    return 1000 * (threads_named("starwheel").cpu_s - before_s) / pictures;
}

double hidden_ms(ObsHost& host) {
    for (int i = 0; i < 5; ++i) host.next_frame();
    const double before_s = threads_named("starwheel").cpu_s;
    for (int i = 0; i < ObsHost::fps; ++i) host.next_frame();
    return 1000 * (threads_named("starwheel").cpu_s - before_s);
}

void compare_obs_source() {
    ObsHost host;
    fmt::print(
        "| Scene | Engine, ms | OBS source, ms | Ratio | At most 1.2x | Hidden, ms a second |\n"
        "|---|--:|--:|--:|---|--:|\n");
    for (const char* preset : {"cruise", "warp", "spiral", "starting-soon", "galaxy", "retro"}) {
        const double engine = engine_ms(host, preset);
        const OBSSceneItem item = host.add(fmt::format(
            R"({{"scene": "{}", "threads": 1, "canvas_size": false, "width": 1920, "height": 1080}})",
            preset));
        const vec2 scale{{{ObsHost::width / 1920.0F, ObsHost::height / 1080.0F}}};
        obs_sceneitem_set_scale(item, &scale);
        source_ms(host, 5);
        const double source = source_ms(host, timed_frames);
        obs_sceneitem_set_visible(item, false);
        fmt::print("| {} | {:.2f} | {:.2f} | {:.2f}x | {} | {:.3f} |\n", preset, engine, source,
                   source / engine, source <= 1.2 * engine ? "met" : "MISSED", hidden_ms(host));
        host.clear();
    }
}

}  // namespace
}  // namespace starwheel::test

int main() try { starwheel::test::compare_obs_source(); } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
