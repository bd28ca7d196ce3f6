#pragma once

#include <string_view>
#include <vector>

#include "base/image.h"

namespace starwheel {

// A picture that a scene names. An indexed one also has its indices, and `colors` entries of
// palette.
struct Bitmap {
    Image image;
    std::vector<uint8_t> indices = {};
    ShownPalette palette = {};
    size_t colors = 0;

    // Fills the image from the indices. One that is past the palette shows its last entry.
    void look_up_colors();
};

Failure check_bitmap_size(Size size, std::string_view path);

}  // namespace starwheel
