// The library and the plugin, as built, beside the engine.
#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "measure.h"
#include "starwheel/starwheel.h"

namespace starwheel::bench {
namespace {

template <class Function>
Function* find_in(void* file, const char* name) {
    void* const found = file != nullptr ? ::dlsym(file, name) : nullptr;
    if (found == nullptr) throw std::runtime_error(::dlerror());
    return reinterpret_cast<Function*>(found);
}

void must(starwheel_error* error) {
    if (error != nullptr) throw std::runtime_error(error->message);
}

Draw through_library(const std::string& name, Size size, starwheel_format format) {
    starwheel_scene* scene = nullptr;
    starwheel_renderer* made = nullptr;
    must(starwheel_scene_open(name.c_str(), &scene));
    must(starwheel_renderer_new(scene, nullptr, &made));
    starwheel_scene_free(scene);
    return [renderer = std::shared_ptr<starwheel_renderer>(made, starwheel_renderer_free),
            image = Image{size}, format](int frame) mutable {
        const starwheel_buffer buffer{image.pixels.data(), image.size.width, image.size.height, 0,
                                      format};
        must(starwheel_draw(renderer.get(),
                            frame / starwheel_renderer_info(renderer.get())->frames_per_second,
                            &buffer));
    };
}

Draw through_plugin(std::string_view plugin, const std::string& name, Size size, double fps) {
    void* const file =
        ::dlopen(fmt::format("{}/{}.so", STARWHEEL_PLUGINS, plugin).c_str(), RTLD_NOW);
    find_in<int()>(file, "f0r_init")();
    const std::shared_ptr<void> instance(
        find_in<void*(int, int)>(file, "f0r_construct")(size.width, size.height),
        find_in<void(void*)>(file, "f0r_destruct"));
    const auto set = find_in<void(void*, const void*, int)>(file, "f0r_set_param_value");
    const auto update = find_in<void(void*, double, const void*, void*)>(file, "f0r_update");
    const std::vector<Rgba> video(size.area(), Rgba{96, 96, 96, 255});
    return [=, image = Image{size}](int frame) mutable {
        // melt sets the parameters again on every frame.
        const char* const scene = name.c_str();
        set(instance.get(), &scene, 0);
        update(instance.get(), frame / fps, video.data(), image.pixels.data());
    };
}

}  // namespace

// obs.cpp is a program of its own, which needs libobs and a display.
void compare_obs() {
    const auto program = std::filesystem::path(STARWHEEL_PROGRAM).replace_filename("obs-bench");
    if (!std::filesystem::exists(program)) return fmt::print("The OBS plugin was not built.\n");
    ::setenv("OBS_BENCH", program.c_str(), 1);
    if (std::system("xvfb-run -a \"$OBS_BENCH\"") != 0)
        throw std::runtime_error("obs-bench failed");
}

void compare_hosts() {
    fmt::print(
        "| Scene | Size | Engine, ms | C API | As BGRA | At most 1.05x | Plugin | At most 1.2x "
        "| Overlay |\n|---|---|--:|--:|--:|---|--:|---|--:|\n");
    const std::pair<std::string, Size> scenes[] = {{workload_scene("discs"), {1920, 1080}},
                                                   {"warp", {1920, 1080}},
                                                   {workload_scene("plain-spiral"), {1920, 1080}},
                                                   {"retro", {1920, 1080}},
                                                   {"outlaw", {1920, 1080}},
                                                   {"fizz", {320, 180}},
                                                   {"cruise", {1080, 1920}},
                                                   {"deep-space", {3840, 2160}}};
    for (const auto& [name, size] : scenes) {
        Player engine(name, {{"size", to_string(size)}});
        const Draw afresh = [&](int frame) {
            engine.frame.overwrite(engine.renderer.timing().size);
            engine(frame);
        };
        const double fps = engine.renderer.timing().fps.per_second();
        const auto ms = time_in_turns({afresh, through_library(name, size, STARWHEEL_RGBA),
                                       through_library(name, size, STARWHEEL_BGRA),
                                       through_plugin("starwheel", name, size, fps),
                                       through_plugin("starwheel_overlay", name, size, fps)});
        fmt::print("| {} | {} | {:.3f} | {:.2f}x | {:.2f}x | {} | {:.2f}x | {} | {:.2f}x |\n",
                   std::filesystem::path(name).stem().string(), to_string(size), ms[0],
                   ms[1] / ms[0], ms[2] / ms[0], verdict(std::max(ms[1], ms[2]) <= 1.05 * ms[0]),
                   ms[3] / ms[0], verdict(ms[3] <= 1.2 * ms[0]), ms[4] / ms[0]);
    }
}

}  // namespace starwheel::bench
