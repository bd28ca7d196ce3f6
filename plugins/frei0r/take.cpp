#include "frei0r/take.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace starwheel::frei0r {
namespace {

bool is_preset(const std::string& name) {
    return std::ranges::any_of(presets(), [&](const auto& preset) { return preset.name == name; });
}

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

Take::Take(Settings settings, const Surface& surface)
    : settings_(std::move(settings)), surface_(surface), problem_(prepare()) {}

std::string Take::prepare() {
    const std::string name = settings_.scene.empty() ? Settings().scene : settings_.scene;
    const bool from_preset = is_preset(name);
    if (!from_preset) watch_.add(name);
    auto scene = Scene::open(name);
    if (!scene) return scene.error.message();
    if (!settings_.text.empty()) {
        if (auto problem = put_text(*scene, name, settings_.text); !problem.empty()) return problem;
    }
    if (settings_.seed > 0) {
        const std::string seed = fmt::format("{:.0f}", std::ceil(settings_.seed));
        if (const Error error = scene->set("seed", seed)) return error.message();
    }
    for (const starwheel_parameter& parameter : scene->parameters()) {
        if (parameter.type == STARWHEEL_FILE && *parameter.value != '\0')
            watch_.add(std::filesystem::path(name).parent_path() / parameter.value);
    }

    starwheel_options options{};
    options.transparent = surface_.is_overlay ? 1 : 0;
    auto renderer = Renderer::create(*scene, options);
    if (!renderer) return renderer.error.message();
    renderer_ = std::move(*renderer);
    // The presets pass at their own pace, and still words cannot flash: these need no wait.
    const bool has_new_motion = !settings_.text.empty() && has_scroller(*scene);
    safe_pace_ = from_preset && !has_new_motion ? 1 : 0;
    identity_ = scene->toml() + watch_.versions();
    return "";
}

const std::string& Take::screen(double host_s, double phase) {
    const double speed = std::abs(settings_.speed);
    const double measured = meter_.measure(host_s, unwrapped_time(host_s, phase));
    // Rounded up to a quarter of an octave, so that a ramp is screened a few times only.
    const double pace =
        measured <= speed * 1.02 + 1e-3
            ? speed
            : std::exp2(std::clamp(std::ceil(4 * std::log2(measured / 1.02)) / 4, -2.0, 9.0));
    const Stretch stretch = Stretch::around(scene_time(host_s, phase), pace > safe_pace_ ? pace : 0,
                                            renderer_.info().loop_seconds);
    if (stretch != screened_) {
        // A refusal that came and went with each frame would itself flash.
        constexpr double shortest_refusal_s = 1;
        if (!verdict_.empty() && std::abs(host_s - refused_s_) < shortest_refusal_s)
            return verdict_;
        screened_ = stretch;
        verdict_ = stretch.pace > 0 ? verdict_on(stretch, renderer_, identity_, surface_) : "";
        if (!verdict_.empty()) {
            verdict_ +=
                pace == speed
                    ? fmt::format("\nThe clip's speed is {}.", settings_.speed)
                    : fmt::format("\nThe clip's phase plays it up to {:.2g} times as fast.", pace);
        }
    }
    refused_s_ = host_s;
    return verdict_;
}

bool Take::is_current(const Settings& now) const {
    return now.scene == settings_.scene && now.text == settings_.text &&
           now.seed == settings_.seed && now.speed == settings_.speed && !watch_.has_changed();
}

double Take::unwrapped_time(double host_s, double phase) const {
    constexpr double phase_without_loop_s = 8;
    const double loop_s = renderer_.info().loop_seconds;
    return host_s * settings_.speed + phase * (loop_s > 0 ? loop_s : phase_without_loop_s);
}

double Take::scene_time(double host_s, double phase) const {
    const double loop_s = renderer_.info().loop_seconds;
    const double time_s = unwrapped_time(host_s, phase);
    // A classic has no frames before its first.
    return time_s < 0 && loop_s > 0 ? time_s - loop_s * std::floor(time_s / loop_s) : time_s;
}

}  // namespace starwheel::frei0r
