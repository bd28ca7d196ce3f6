#pragma once

#include <array>
#include <vector>

#include "base/parallel.h"
#include "scene/timing.h"

namespace starwheel {

// The position and colour of a star, or of a bubble's centre, in one frame.
struct BakedPoint {
    uint16_t x = 0;
    uint16_t y = 0;
    uint8_t index = 0;  // A classic's palette index; else 1 if dim and 2 if bright. 0 is hidden.
    Color color = {};
};
using BakedFrame = std::vector<BakedPoint>;

// The ST's index for a star whose scene gives it none: 1 if its colour is dim, and 2 if bright.
constexpr uint8_t shade_of(Color color) {
    constexpr uint8_t least_bright = 176;
    return std::max({color.red, color.green, color.blue}) < least_bright ? 1 : 2;
}

// One loop of a scene, as a list of points for each frame, in whole pixels.
struct BakedAnimation {
    enum class Source { atari_paths, classic_screens, primitives };

    Scene scene;  // Reduced to what a table can hold.
    Source source = Source::primitives;
    Size screen = {};
    FrameRate fps = {};
    bool has_stars = false;
    bool has_bubbles = false;
    std::array<Color, 4> st_palette = {};
    std::vector<std::string> notes = {};

    // With `atari_paths`, a star has the same index in every frame's list.
    std::vector<BakedFrame> frames = {};
    size_t stars = 0;  // The longest of those lists.

    // 1 or 2, as on the ST.
    [[nodiscard]] uint8_t st_index(const BakedPoint& point) const {
        return source == Source::classic_screens ? shade_of(point.color) : point.index;
    }
};

// Leaves the frames empty, for `record`. Refuses whatever can be refused without recording.
Result<BakedAnimation> plan_animation(Scene scene);
void record(BakedAnimation& animation, const Workers& workers);

}  // namespace starwheel
