#include "base/bitmap.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace starwheel {
namespace {

constexpr int max_picture_side = 8192;

}  // namespace

VectorPicture::VectorPicture(double width, double height) {
    const auto side = [&](double length) {
        return static_cast<int>(
            std::max(1.0, std::round(max_picture_side * (length / std::max(width, height)))));
    };
    shape_ = {side(width), side(height)};
}

void Bitmap::look_up_colors() {
    for (size_t i = 0; i < indices.size(); ++i) {
        indices[i] = static_cast<uint8_t>(std::min<size_t>(indices[i], colors - 1));
        image.pixels[i] = palette[indices[i]];
    }
}

Failure check_bitmap_size(Size size) {
    if (size.width <= max_picture_side && size.height <= max_picture_side) return std::nullopt;
    return Error{fmt::format("it is {}, and a picture has at most {} pixels a side",
                             to_string(size), max_picture_side)};
}

}  // namespace starwheel
