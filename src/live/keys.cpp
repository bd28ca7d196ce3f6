#include "live/keys.h"

#include <algorithm>

namespace starwheel {
namespace {

using enum Action;

constexpr KeyBinding bindings[] = {
    {'+', with_stars, speed, 1, {"+, -", "Faster, slower"}},
    {'=', with_stars, speed, 1},
    {'-', with_stars, speed, -1},
    {' ', with_stars, reverse, 0, {"Space", "Reverse"}},
    {key::left, with_stars, steer_across, -1, {"Arrows", "Steer"}},
    {key::right, with_stars, steer_across, 1},
    {key::up, with_stars, steer_down, -1},
    {key::down, with_stars, steer_down, 1},
    {'a', with_stars, roll, -1, {"A, D", "Roll"}},
    {'d', with_stars, roll, 1},

    {key::left, with_spiral, spiral_speed, -1, {"Left, Right", "Speed"}},
    {key::right, with_spiral, spiral_speed, 1},
    {' ', with_spiral, stop, 0, {"Space", "Stop"}},
    {key::up, with_spiral, scale, 1, {"Up, Down", "Scale"}},
    {key::down, with_spiral, scale, -1},
    {'0', with_spiral, arms, 0, {"0 to 9", "Arms"}},
    {'r', with_spiral, channel, 0, {"R, G, B", "Colour channels"}},
    {'g', with_spiral, channel},
    {'b', with_spiral, channel},

    {'t', with_pace, tap, 0, {"T", "Tap the tempo"}},
    {'[', with_pace, skip, -5, {"[, ]", "5 seconds back, on"}},
    {']', with_pace, skip, 5},
    {'p', anywhere, pause, 0, {"P", "Pause"}},
    {',', anywhere, step, -1, {"Comma, stop", "A frame back, on"}},
    {'.', anywhere, step, 1},
    {key::home, anywhere, restart, 0, {"Home", "Start again"}},
    {'n', in_player, preset, 1, {"N, Shift+N", "Next, previous preset"}},
    {'N', in_player, preset, -1},
    {key::page_down, in_player, preset, 1},
    {key::page_up, in_player, preset, -1},
    {'s', in_player, save_picture, 0, {"S", "Save a PNG"}},
    {'f', in_window, full_screen, 0, {"F", "Full screen"}},
    {key::f11, in_window, full_screen},
    {'m', in_window, next_monitor, 0, {"M", "Next monitor"}},
    {'h', in_player, help, 0, {"H", "These keys"}},
    {'?', in_player, help},
    {key::f1, in_player, help},
    {key::escape, in_player, quit, 0, {"Esc, Q", "Quit"}},
    {'q', in_player, quit},
};

}  // namespace

bool KeyBinding::repeats() const {
    constexpr Action held[] = {step, speed, steer_across, steer_down, roll, spiral_speed, scale};
    return std::ranges::count(held, action) > 0;
}

bool KeyBinding::is_abrupt() const {
    constexpr Action abrupt[] = {restart, skip,    preset,      scale,
                                 arms,    channel, full_screen, next_monitor};
    return std::ranges::count(abrupt, action) > 0;
}

std::span<const KeyBinding> key_bindings() {
    return bindings;
}

const KeyBinding* find_binding(int key, unsigned scopes) {
    const int listed = key >= '0' && key <= '9' ? '0' : key;
    const auto* const found = std::ranges::find_if(bindings, [&](const KeyBinding& binding) {
        return binding.key == listed && (binding.scope & scopes) != 0;
    });
    return found == std::end(bindings) ? nullptr : found;
}

}  // namespace starwheel
