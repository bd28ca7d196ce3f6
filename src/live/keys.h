#pragma once

#include <span>

#include "effects/live_input.h"

namespace starwheel {

// Where a key works. A player has several of these at once.
enum Scope : unsigned {
    anywhere = 1,
    in_player = 2,  // Not in the designer, whose preview must stay the scene.
    in_window = 4,
    with_pace = 8,  // Not a classic, which keeps its own clock.
    with_stars = 16,
    with_spiral = 32,
};

enum class Action {
    quit,
    help,
    full_screen,
    next_monitor,
    pause,
    step,
    skip,
    restart,
    preset,
    save_picture,
    tap,
    speed,
    reverse,
    steer_across,
    steer_down,
    roll,
    spiral_speed,
    stop,
    scale,
    arms,
    channel,
};

struct KeyBinding {
    int key;
    unsigned scope;
    Action action;
    int amount = 0;
    KeyHelp help = {};  // Of this row and those after it that have none.

    // Whether holding the key repeats it.
    [[nodiscard]] bool repeats() const;
    // Whether it changes the picture at once.
    [[nodiscard]] bool is_abrupt() const;
};

std::span<const KeyBinding> key_bindings();
const KeyBinding* find_binding(int key, unsigned scopes);

}  // namespace starwheel
