#include "frei0r/loaded_scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "common/scene_files.h"

namespace starwheel::frei0r {
namespace {

// Returns the problem, if there is one.
std::string put_text(Scene& scene, const std::string& origin, const std::string& text) {
    if (!scene.set("text", text)) return "";
    for (const starwheel_parameter& parameter : scene.parameters()) {
        if (parameter.name == std::string_view("text"))
            return scene.set(parameter.key, text).message();
    }
    auto titled = Scene::parse(scene.toml() + "\n[[layer]]\neffect = \"text\"\n", origin);
    if (!titled)
        return fmt::format("{}: error: {}; leave the text empty", origin, titled.error->cause);
    scene = std::move(*titled);
    return scene.set("text", text).message();
}

bool has_scroller(Scene& scene) {
    return std::ranges::any_of(scene.parameters(), [](const starwheel_parameter& parameter) {
        return parameter.name == std::string_view("scroll") &&
               parameter.value != std::string_view("0");
    });
}

}  // namespace

LoadedScene::LoadedScene(Settings settings, const Surface& surface)
    : settings_(std::move(settings)), surface_(surface), problem_(prepare()) {}

std::string LoadedScene::prepare() {
    const std::string name = settings_.scene.empty() ? Settings().scene : settings_.scene;
    const bool from_preset = plugins::is_preset(name);
    if (!from_preset) watcher_.add(name);
    auto scene = Scene::open(name);
    if (!scene) return scene.error.message();
    if (!settings_.text.empty()) {
        if (auto problem = put_text(*scene, name, settings_.text); !problem.empty()) return problem;
    }
    if (!settings_.palette.empty()) {
        if (const Error error = scene->set("palette", settings_.palette)) return error.message();
    }
    if (settings_.seed > 0) {
        const std::string seed = fmt::format("{:.0f}", std::ceil(settings_.seed));
        if (const Error error = scene->set("seed", seed)) return error.message();
    }
    plugins::watch_named_files(*scene, name, watcher_);

    starwheel_options options{};
    options.transparent = surface_.is_overlay ? 1 : 0;
    auto renderer = Renderer::create_unchecked(*scene, options);
    if (!renderer) return renderer.error.message();
    renderer_ = std::move(*renderer);
    // In their own colours the presets pass at their own pace, and still words cannot flash.
    const bool has_new_motion = !settings_.text.empty() && has_scroller(*scene);
    safe_pace_ =
        from_preset && settings_.palette.empty() && !has_new_motion && !surface_.is_overlay ? 1 : 0;
    return "";
}

const std::string& LoadedScene::check_flashing(double host_s, double phase) {
    const double speed = std::abs(settings_.speed);
    const double measured = meter_.measure(host_s, unwrapped_time(host_s, phase));
    // Rounded up to a quarter of an octave, so that a ramp starts the check afresh a few times
    // only.
    const bool is_ramp = std::abs(measured) > speed * 1.02 + 1e-3;
    const double octaves = std::ceil(4 * std::log2(std::abs(measured) / 1.02)) / 4;
    const double pace = is_ramp ? std::copysign(std::exp2(std::clamp(octaves, -2.0, 9.0)), measured)
                                : std::clamp(settings_.speed, -1000.0, 1000.0);
    const Error error = std::abs(pace) > safe_pace_
                            ? renderer_.check_ahead(surface_.width, surface_.height, pace,
                                                    scene_time(host_s, phase))
                            : Error();
    // A refusal that came and went with each frame would itself flash, as would changing words.
    constexpr double shortest_refusal_s = 1;
    if (std::abs(host_s - refused_s_) >= shortest_refusal_s) refusal_.clear();
    if (!error) return refusal_;
    refused_s_ = host_s;
    if (!refusal_.empty()) return refusal_;
    refusal_ = error.message();
    if (error->code == STARWHEEL_FLASHING) {
        refusal_ += is_ramp ? fmt::format("\nThe clip's phase plays it up to {:.2g} times as fast.",
                                          std::abs(pace))
                            : fmt::format("\nThe clip's speed is {}.", settings_.speed);
    }
    return refusal_;
}

bool LoadedScene::is_current(const Settings& now) const {
    return now.scene == settings_.scene && now.text == settings_.text &&
           now.palette == settings_.palette && now.seed == settings_.seed &&
           now.speed == settings_.speed && !watcher_.has_changed();
}

double LoadedScene::unwrapped_time(double host_s, double phase) const {
    constexpr double phase_without_loop_s = 8;
    const double loop_s = renderer_.info().loop_seconds;
    return host_s * settings_.speed + phase * (loop_s > 0 ? loop_s : phase_without_loop_s);
}

double LoadedScene::scene_time(double host_s, double phase) const {
    const double loop_s = renderer_.info().loop_seconds;
    const double time_s = unwrapped_time(host_s, phase);
    // A classic has no frames before its first.
    return time_s < 0 && loop_s > 0 ? time_s - loop_s * std::floor(time_s / loop_s) : time_s;
}

}  // namespace starwheel::frei0r
