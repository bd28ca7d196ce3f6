#include "cli/scene_flags.h"

#include <fmt/format.h>

#include <map>

#include "assets/scene_file.h"
#include "export/threads.h"
#include "scene/edit.h"

namespace starwheel {
namespace {

constexpr const char* group = "Scene";

}  // namespace

SceneFlags::SceneFlags(CLI::App& parser) : parser_(parser) {
    parser.add_option("SCENE", argument_, "A preset's name or a TOML file")
        ->required()
        ->type_name("");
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
    add("--seed", "N", find_param(params, "seed")->help);
    add("--size", "WxH", find_param(params, "size")->help);
    add("--fps", "RATE", find_param(params, "fps")->help);
    parser.add_flag("--allow-flashing")
        ->description(std::string(find_param(params, "allow_flashing")->help))
        ->group(group);
}

Result<Scene> SceneFlags::load() const {
    auto scene = load_scene(argument_);
    std::map<const CLI::Option*, size_t> uses;
    for (const CLI::Option* option : parser_.parse_order()) {
        if (!scene) break;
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
        scene = with_override(*scene, key, value);
        if (!scene) return scene.error().at(flag);
    }
    return scene;
}

Result<Scene> SceneFlags::load_to_draw() {
    auto scene = load();
    if (!scene) return scene;
    const auto images = load_assets(*scene);
    if (!images) return images.error();
    inputs_ = *images;
    if (names_a_file(argument_)) inputs_.push_back(argument_);
    return scene;
}

void add_threads_flag(CLI::App& parser, int& threads) {
    parser
        .add_option("--threads", threads, "Threads that draw; one for each processor by default.")
        ->check(CLI::Range(1, max_threads).description(""))
        ->type_name("N");
}

}  // namespace starwheel
