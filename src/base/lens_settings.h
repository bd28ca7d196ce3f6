#pragma once

#include <array>
#include <cstdint>

#include "base/light.h"

namespace starwheel {

// What a lens does in one frame.
struct LensSettings {
    float gain = 1;
    float bloom = 0;
    float bloom_size = 1;
    float flare = 0;
    float flare_size = 1;
    std::array<float, 3> flare_color = {};
    float vignette = 0;
    float aberration = 0;  // How much larger the red picture is than the green, as a share.
    float grain = 0;       // The deviation of each pixel's light, as a share. It is under 0.4.
    uint64_t grain_seed = 0;
    bool filmic = false;

    // With any of these, the picture has no other colours.
    static constexpr size_t most_poster_colors = 64;
    std::array<LinearRgba16, most_poster_colors> poster_colors = {};
    size_t poster_count = 0;
    float dither = 0;
};

}  // namespace starwheel
