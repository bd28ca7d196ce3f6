#include "cli/scene_flags.h"

#include <fmt/format.h>

#include <map>

#include "assets/scene_file.h"
#include "export/threads.h"

namespace starwheel {
namespace {

constexpr const char* group = "Scene";

}  // namespace

SceneFlags::SceneFlags(CLI::App& parser, const std::string& default_scene)
    : parser_(parser), argument_(default_scene) {
    parser
        .add_option(default_scene.empty() ? "SCENE" : "SCENE,--scene", argument_,
                    "A preset's name or a TOML file" +
                        (default_scene.empty() ? "" : "; by default, " + default_scene))
        ->required(default_scene.empty())
        ->type_name("");
    parser.add_option("--layer", layer_, "That layer alone, by its name or its number from 1.")
        ->type_name("NAME");
    const auto add = [&](const std::string& name, const std::string& type, std::string_view help) {
        parser.add_option(name)
            ->description(std::string(help))
            ->type_name(type)
            ->group(group)
            ->take_all();
    };
    add("--set", "KEY=VALUE", "Sets a parameter; NAME.KEY or 2.KEY picks a layer. Repeatable.");
    Scene defaults;
    const Params params = defaults.params();
    add("--loop", "SECONDS", find_param(params, "loop")->help);
    add("--bpm", "N", find_param(params, "bpm")->help);
    add("--beats", "N", find_param(params, "beats")->help);
    add("--seed", "N", find_param(params, "seed")->help);
    add("--size", "WxH", find_param(params, "size")->help);
    add("--fps", "RATE", find_param(params, "fps")->help);
    parser.add_flag("--allow-flashing")
        ->description(std::string(find_param(params, "allow_flashing")->help))
        ->group(group);
}

Result<SceneRequest> SceneFlags::request() const {
    SceneRequest request{argument_, {}, layer_};
    std::map<const CLI::Option*, size_t> uses;
    for (const CLI::Option* option : parser_.parse_order()) {
        if (option->get_group() != group) continue;
        std::string key = option->get_lnames().front();
        std::string value = option->results()[uses[option]++];
        const Place flag{fmt::format("--{} {}", key, value)};
        if (key == "set") {
            const size_t equals = value.find('=');
            if (equals == std::string::npos)
                return Error{"this has no value", "write KEY=VALUE", flag};
            key = value.substr(0, equals);
            value.erase(0, equals + 1);
        }
        request.overrides.push_back({key, value, flag});
    }
    return request;
}

Result<Scene> SceneFlags::load() const {
    const auto asked = request();
    return asked ? asked->load() : asked.error();
}

Result<Scene> SceneFlags::load_to_draw() {
    auto scene = load();
    if (!scene) return scene;
    Assets assets;
    if (auto failure = assets.prepare(*scene)) return *failure;
    inputs_ = assets.paths();
    if (names_a_file(argument_)) inputs_.push_back(argument_);
    return scene;
}

void add_threads_flag(CLI::App& parser, int& threads) {
    parser
        .add_option("--threads", threads, "Threads that draw; one for each processor by default.")
        ->check(CLI::Range(1, max_threads).description(""))
        ->type_name("N");
}

Result<double> parse_time(std::string_view text) {
    const auto seconds = parse_seconds(text);
    return seconds && *seconds < 0 ? Error{"time starts at 0"} : seconds;
}

}  // namespace starwheel
