#pragma once

#include <complex>
#include <cstdint>
#include <span>
#include <string_view>

#include "effects/motion_history.h"

namespace starwheel {

// Keys are characters, or these.
namespace key {
inline constexpr int escape = 27;
enum : int { left = 0x110000, right, up, down, page_up, page_down, home, f1, f11 };

constexpr int unshifted(int key) {
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}
}  // namespace key

// A key that a classic reads in one of its frames.
struct KeyPress {
    int64_t frame;
    int key;
};
using KeyScript = std::span<const KeyPress>;  // In order, with at most one in a frame.

struct KeyHelp {
    std::string_view keys;
    std::string_view action;
};

// Which of the player's keys act on an effect. A classic has its own.
enum class KeySet { none, stars, spiral };

// A key that changes the picture at once could be made to strobe.
enum class KeyEffect { none, gradual, abrupt };

// What a person at the keys has done, as data. Left alone, it changes nothing.
struct LiveInput {
    double pace = 1;  // How fast the scene's time runs. Trails stretch and turn round with it.
    double turn = 0;  // Radians clockwise, on top of the scene's roll.
    double turn_rate = 0;
    std::complex<double> shift = {};  // Of the vanishing point, in the scene's pixels.
    KeyScript script = {};
    ChangedMotion motion = {};  // Of the layer being planned. The planner sets it.

    [[nodiscard]] double turn_at(double ago_s) const { return turn - turn_rate * ago_s; }
    [[nodiscard]] std::complex<double> rotation(double ago_s) const {
        return std::polar(1.0, turn_at(ago_s));
    }
};

}  // namespace starwheel
