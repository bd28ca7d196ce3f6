#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "scene/scene.h"

namespace starwheel {

// The SCENE argument, `--set`, and the flags that are short for it.
class SceneFlags {
public:
    explicit SceneFlags(CLI::App& parser);

    // The scene with the flags applied in the order given.
    [[nodiscard]] Result<Scene> load() const;
    // The same, ready to draw. `inputs` are then the files that it came from.
    Result<Scene> load_to_draw();
    [[nodiscard]] const std::vector<std::string>& inputs() const { return inputs_; }

private:
    const CLI::App& parser_;
    std::string argument_;
    std::vector<std::string> inputs_;
};

void add_threads_flag(CLI::App& parser, int& threads);

}  // namespace starwheel
