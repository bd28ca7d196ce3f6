#include "cli/flags.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "assets/scene_file.h"
#include "base/text.h"
#include "export/threads.h"
#include "platform/file_system.h"

namespace starwheel {
namespace {

constexpr const char* group = "Scene";

// A flag's path starts from the current folder, and a scene's from its own.
std::string as_scene_path(const std::string& path, const std::string& scene) {
    const std::filesystem::path folder = std::filesystem::path(scene).parent_path();
    if (path.empty() || folder.empty() || folder == ".") return path;
    return absolute_path(path).string();
}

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
    for (const auto& [key, type] : {std::pair{"loop", "SECONDS"},
                                    {"bpm", "N|auto"},
                                    {"beats", "N"},
                                    {"audio", "FILE"},
                                    {"seed", "N"},
                                    {"palette", "COLORS"},
                                    {"size", "WxH"},
                                    {"fps", "RATE"}})
        add(std::string("--") + key, type, find_param(params, key)->help);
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
        const SourceLocation flag{fmt::format("--{} {}", key, value)};
        if (key == "set") {
            const size_t equals = value.find('=');
            if (equals == std::string::npos)
                return Error{"this has no value", "write KEY=VALUE", flag};
            key = value.substr(0, equals);
            value.erase(0, equals + 1);
        }
        // A layer named "logo" may also hold words.
        if (option->get_lnames().front() == "audio" || (key == "logo" && is_file(value)))
            value = as_scene_path(value, argument_);
        request.overrides.push_back({key, value, flag});
    }
    return request;
}

bool SceneFlags::overrides(std::string_view key) const {
    const auto asked = request();
    return asked && std::ranges::any_of(asked->overrides, [&](const auto& change) {
               return trimmed(change.key) == key;
           });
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

LiveFlags::LiveFlags(CLI::App& parser, const std::string& default_scene)
    : scene_flags_(parser, default_scene) {
    parser.add_option("--time", time_, "Starts at this time.")->type_name("T");
    parser.add_flag("--paused", paused_, "Starts paused.");
    add_threads_flag(parser, threads_);
}

Result<LiveRequest> LiveFlags::request() const {
    const auto scene = scene_flags_.request();
    if (!scene) return scene.error();
    const auto start_s = parse_time(time_);
    if (!start_s) return start_s.error().at({"--time " + time_});
    return LiveRequest{*scene, *start_s, paused_, threads_};
}

void add_threads_flag(CLI::App& parser, int& threads) {
    parser
        .add_option("--threads", threads, "Threads that draw; one for each processor by default.")
        ->transform(whole_number(1, max_threads))
        ->type_name("N");
}

void add_quiet_flag(CLI::App& parser, bool& quiet) {
    parser.add_flag("-q,--quiet", quiet, "Prints only errors.");
}

CLI::Validator whole_number(int least, int most) {
    const auto to_plain_digits = [=](std::string& text) {
        const auto number = parse_whole(text, least, most);
        if (!number)
            return fmt::format("{} is not a whole number from {} to {}", in_quotes(text), least,
                               most);
        text = std::to_string(*number);
        return std::string();
    };
    return {to_plain_digits, ""};
}

Result<double> parse_time(std::string_view text) {
    const auto seconds = parse_seconds(text);
    return seconds && *seconds < 0 ? Error{"time starts at 0"} : seconds;
}

}  // namespace starwheel
