// Run by the build: writes the files through which Kdenlive lists the plugins.
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <starwheel/starwheel.hpp>

#include "frei0r/description.h"

namespace starwheel::frei0r {
namespace {

// No one widget offers both a list and a file, so each plugin has an entry of each kind.
enum class Chooser { preset, file };

struct Entry {
    std::string_view element;
    std::string_view service;
    Plugin plugin;
};

std::string preset_list() {
    std::vector<std::string> names;
    std::vector<std::string> labels;
    for (const starwheel_preset& preset : presets()) {
        names.emplace_back(preset.name);
        labels.push_back(names.back() + (preset.has_stripes != 0 ? " (strong stripes)" : ""));
    }
    return fmt::format(R"(type="list" default="{}" paramlist="{}">
        <paramlistdisplay>{}</paramlistdisplay>)",
                       Settings().scene, fmt::join(names, ";"), fmt::join(labels, ","));
}

// The rest of the opening tag, and what goes with it. Empty if the control is not offered.
std::string widget(const Control& control, const Entry& entry, Chooser chooser) {
    if (control.text == &Settings::scene) {
        return chooser == Chooser::preset ? preset_list()
                                          : R"x(type="url" filter="Starwheel scenes (*.toml)">)x";
    }
    if (control.text == &Settings::text || control.text == &Settings::palette)
        return R"(type="keywords" default="">)";
    if (control.number == nullptr) return "";
    // A generator has no timeline to hold keyframes.
    const bool has_keyframes = control.number == &Settings::phase && entry.element == "effect";
    // A slider over the whole range would be too coarse to use.
    const double reach = control.number == &Settings::phase ? 2 : 9999;
    return fmt::format(R"(type="{}" default="{}" min="{}" max="{}" decimals="{}">)",
                       has_keyframes ? "animated" : "constant", Settings().*control.number,
                       std::max(control.least, -reach), std::min(control.most, reach),
                       control.decimals);
}

bool write(const std::filesystem::path& root, const Entry& entry, Chooser chooser) {
    const std::string id =
        fmt::format("{}{}", entry.service, chooser == Chooser::file ? "_file" : "");
    std::string parameters;
    for (const Control& control : controls) {
        const std::string rest = widget(control, entry, chooser);
        if (rest.empty()) continue;
        parameters += fmt::format(R"(    <parameter name="{}" {}
        <name>{}</name>
        <comment>{}</comment>
    </parameter>
)",
                                  control.name, rest, control.title, control.help);
    }
    const std::filesystem::path folder = root / fmt::format("{}s", entry.element);
    std::filesystem::create_directories(folder);
    std::ofstream file(folder / fmt::format("frei0r_{}.xml", id));
    file << fmt::format(R"(<?xml version="1.0"?>
<!DOCTYPE kpartgui>
<{0} tag="frei0r.{1}" id="frei0r.{2}">
    <name>{3}{4}</name>
    <description>{5}</description>
    <author>{6}</author>
{7}</{0}>
)",
                        entry.element, entry.service, id, entry.plugin.name,
                        chooser == Chooser::file ? " from a file" : "", entry.plugin.help, author,
                        parameters);
    return file.flush().good();
}

}  // namespace
}  // namespace starwheel::frei0r

int main(int argc, char** argv) {
    using namespace starwheel::frei0r;
    if (argc != 2) return 2;
    for (const Entry& entry : {Entry{"generator", "starwheel", source_plugin},
                               Entry{"effect", "starwheel_overlay", overlay_plugin}}) {
        for (const Chooser chooser : {Chooser::preset, Chooser::file}) {
            if (write(argv[1], entry, chooser)) continue;
            std::perror(argv[1]);
            return 1;
        }
    }
}
