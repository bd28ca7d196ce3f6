#pragma once

#include "base/primitives.h"

// A texture while it is being made.
namespace starwheel {

// Premultiplied light or sRGB, then coverage.
using Texel = std::array<float, 4>;

struct FloatTexture {
    Size size;
    std::vector<Texel> texels = std::vector<Texel>(size.area());

    [[nodiscard]] Texel at(int x, int y) const {
        return texels[Size{size.width, y}.area() + static_cast<size_t>(x)];
    }
};

inline int longer_side(Size size) {
    return std::max(size.width, size.height);
}

// Rounds it, and adds its smaller sizes.
Texture with_levels(FloatTexture top, bool is_srgb);

}  // namespace starwheel
