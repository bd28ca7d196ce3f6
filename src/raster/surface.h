#pragma once

#include <algorithm>

#include "base/image.h"

namespace starwheel {

// How pixels differ from an image's, which are RGBA with straight alpha.
struct PixelFormat {
    bool bgra = false;
    bool premultiplied = false;

    bool operator==(const PixelFormat&) const = default;
};

// Rows of pixels to write, whoever owns them.
struct Surface {
    Rgba* top = nullptr;
    Size size;
    ptrdiff_t stride = 0;  // In pixels; negative runs upward.

    [[nodiscard]] Rgba* row(int y) const { return top + y * stride; }
    void fill(Rgba color) const {
        for (int y = 0; y < size.height; ++y) std::fill_n(row(y), size.width, color);
    }
};

}  // namespace starwheel
