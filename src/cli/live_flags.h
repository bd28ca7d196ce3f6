#pragma once

#include "cli/scene_flags.h"
#include "live/show.h"

namespace starwheel {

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

}  // namespace starwheel
