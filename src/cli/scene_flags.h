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

    [[nodiscard]] const std::string& argument() const { return argument_; }
    // The scene with the flags applied in the order given.
    [[nodiscard]] Result<Scene> load() const;

private:
    const CLI::App& parser_;
    std::string argument_;
};

void add_threads_flag(CLI::App& parser, int& threads);

}  // namespace starwheel
