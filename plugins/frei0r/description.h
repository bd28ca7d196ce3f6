// What the plugins tell their hosts. Kdenlive's XML is written from the same tables.
#pragma once

#include <array>
#include <string>

namespace starwheel::frei0r {

inline constexpr const char* author = "The Starwheel authors";

struct Plugin {
    const char* name;
    const char* help;
};

inline constexpr Plugin source_plugin{"Starwheel", "Starfields and spirals that loop perfectly"};
inline constexpr Plugin overlay_plugin{"Starwheel overlay",
                                       "Lays a Starwheel scene, less its background, on the video"};

// A host's values, and their defaults.
struct Settings {
    std::string scene = "cruise";
    std::string text = {};
    double seed = 0;
    double speed = 1;
    double phase = 0;
    std::string time_unit = "auto";
    std::string palette = {};
};

// Either text or a number. Numbers are in their own units: no host that we know holds them to
// frei0r's 0 to 1.
struct Control {
    const char* name;
    const char* title;
    const char* help;
    std::string Settings::*text = nullptr;
    double Settings::*number = nullptr;
    double least = 0;
    double most = 0;
    int decimals = 0;
};

// Hosts and saved projects count on this order: add only at the end.
inline constexpr std::array controls{
    Control{.name = "scene",
            .title = "Scene",
            .help = "A preset's name, or the path of a TOML file",
            .text = &Settings::scene},
    Control{.name = "text",
            .title = "Text",
            .help = "Replaces the scene's words, or adds a title; empty leaves it as it is",
            .text = &Settings::text},
    Control{.name = "seed",
            .title = "Seed",
            .help = "Another whole number gives other stars; 0 keeps the scene's own",
            .number = &Settings::seed,
            .most = 4294967295},
    Control{.name = "speed",
            .title = "Speed",
            .help = "1 is the scene's own pace, 0 stands still, and less runs backward. Keep it "
                    "fixed, and put keyframes on phase",
            .number = &Settings::speed,
            .least = -8,
            .most = 8,
            .decimals = 2},
    Control{.name = "phase",
            .title = "Phase",
            .help = "Loops added to the time: 0.5 is half way round",
            .number = &Settings::phase,
            .least = -1e6,
            .most = 1e6,
            .decimals = 3},
    Control{.name = "time_unit",
            .title = "Time unit",
            .help = "What the host counts in: auto, s or ms",
            .text = &Settings::time_unit},
    Control{.name = "palette",
            .title = "Palette",
            .help = "One to five colours, with commas between, to recolour the scene to; empty "
                    "leaves it as it is",
            .text = &Settings::palette},
};

}  // namespace starwheel::frei0r
