// What passes between OBS's threads and the one that draws.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace starwheel::obs_plugin {

using Value = std::variant<double, std::string>;

// What the user has changed in a scene. Empty fields change nothing.
struct SceneEdits {
    std::string text;
    std::string logo;
    std::string palette;                  // As `--palette` takes it.
    std::map<std::string, Value> values;  // By `Control::key`.

    bool operator==(const SceneEdits&) const = default;
};

// Aligned so that it can be atomic without a lock.
struct alignas(8) FrameSize {
    int width = 0;
    int height = 0;

    bool operator==(const FrameSize&) const = default;
};

struct Settings {
    std::string scene;  // A preset's name or a path.
    SceneEdits edits;
    FrameSize size;
    bool transparent = false;
    double speed = 1;
    int threads = 1;
    int sample_rate = 0;  // Of the audio source that is followed; 0 if there is none.
};

struct Picture {
    const uint8_t* pixels;  // RGBA with straight alpha.
    FrameSize size;
    bool has_alpha;
};

// One of a scene's main values, as a row of the properties.
struct Control {
    std::string key;  // "stars.speed", or "2.speed" if the layer has no name.
    std::string group;
    std::string label;
    std::string help;
    std::string unit;
    Value value;  // The scene's own.
    double least = 0;
    double most = 0;
    bool is_whole = false;
    bool has_slider = false;
    bool has_lines = false;
    bool is_font = false;

    bool operator==(const Control&) const = default;
};

// What the properties show about the chosen scene.
struct Status {
    std::string scene = {};
    std::string problem = {};
    std::string notes = {};
    std::vector<Control> controls = {};
    bool plays_once = false;
    bool has_countdown = false;

    bool operator==(const Status&) const = default;
};

}  // namespace starwheel::obs_plugin
