#pragma once

#include "live/player_session.h"
#include "terminal/canvas.h"

namespace starwheel {

// Whatever is left out follows from the environment.
struct TerminalRequest {
    LiveRequest live = {};
    std::optional<Glyphs> glyphs = {};
    std::optional<ColorMode> color_mode = {};
};

Failure play_in_terminal(const TerminalRequest& request);

}  // namespace starwheel
