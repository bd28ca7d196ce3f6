// The flags that several commands share.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "assets/scene_file.h"
#include "live/player_session.h"

namespace starwheel {

// The SCENE argument, `--set`, and the flags that are short for it.
class SceneFlags {
public:
    // With a default, SCENE may be left out.
    explicit SceneFlags(CLI::App& parser, const std::string& default_scene = "");

    [[nodiscard]] Result<SceneRequest> request() const;
    // Whether a flag sets that key of the scene itself.
    [[nodiscard]] bool overrides(std::string_view key) const;
    // The scene with the flags applied in the order given.
    [[nodiscard]] Result<Scene> load() const;
    // The same, ready to draw. `inputs` are then the files that it came from.
    Result<Scene> load_to_draw();
    [[nodiscard]] const std::vector<std::string>& inputs() const { return inputs_; }

private:
    const CLI::App& parser_;
    std::string argument_;
    std::optional<std::string> layer_;
    std::vector<std::string> inputs_;
};

// The flags of every command that plays a scene.
class LiveFlags {
public:
    LiveFlags(CLI::App& parser, const std::string& default_scene);

    [[nodiscard]] Result<LiveRequest> request() const;

private:
    SceneFlags scene_flags_;
    std::string time_ = "0";
    bool paused_ = false;
    int threads_ = 0;
};

// A time that is not negative.
Result<double> parse_time(std::string_view text);

void add_threads_flag(CLI::App& parser, int& threads);
void add_quiet_flag(CLI::App& parser, bool& quiet);

// For `Option::transform`, on every flag that takes a whole number: CLI11 alone reads 010 as octal.
CLI::Validator whole_number(int least, int most);

}  // namespace starwheel
