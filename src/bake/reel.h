#pragma once

#include <array>
#include <vector>

#include "base/parallel.h"
#include "scene/timing.h"

namespace starwheel {

// A star, or a bubble's centre, in one frame.
struct Plot {
    uint16_t x = 0;
    uint16_t y = 0;
    uint8_t index = 0;  // A classic's palette index; else 1 if dim and 2 if bright. 0 is hidden.
    Color color = {};
};
using Plots = std::vector<Plot>;

// Where no scene says which plane of the ST a star belongs in, its colour does.
constexpr uint8_t shade_of(Color color) {
    constexpr uint8_t least_bright = 176;
    return std::max({color.red, color.green, color.blue}) < least_bright ? 1 : 2;
}

// One loop of a scene as plots on a screen of whole pixels.
struct Reel {
    enum class Source { atari_paths, classic_screens, primitives };

    Scene scene;  // As it is recorded.
    Source source = Source::primitives;
    Size screen = {};
    FrameRate fps = {};
    bool has_stars = false;
    bool has_bubbles = false;
    std::array<Color, 4> st_palette = {};
    std::vector<std::string> notes = {};

    // With `atari_paths`, a star has the same place in every frame's list.
    std::vector<Plots> frames = {};
    size_t stars = 0;  // The longest of those lists.

    // 1 or 2, as on the ST.
    [[nodiscard]] uint8_t st_index(const Plot& plot) const {
        return source == Source::classic_screens ? shade_of(plot.color) : plot.index;
    }
};

// A reel whose frames are still empty. Refuses whatever can be refused without recording.
Result<Reel> plan_reel(Scene scene);
void record(Reel& reel, const Workers& workers);

}  // namespace starwheel
