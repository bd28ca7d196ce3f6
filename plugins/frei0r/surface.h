#pragma once

#include <starwheel/starwheel.h>

namespace starwheel::frei0r {

// What an instance draws on, for all its life.
struct Surface {
    int width;
    int height;
    bool is_overlay;

    [[nodiscard]] size_t pixels() const {
        return static_cast<size_t>(width) * static_cast<size_t>(height);
    }
    [[nodiscard]] starwheel_buffer buffer(uint8_t* pixels,
                                          starwheel_format format = STARWHEEL_RGBA) const {
        return {pixels, width, height, 0, format};
    }
};

}  // namespace starwheel::frei0r
