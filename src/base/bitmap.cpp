#include "base/bitmap.h"

#include <fmt/format.h>

#include "base/text.h"

namespace starwheel {

void Bitmap::look_up_colors() {
    for (size_t i = 0; i < indices.size(); ++i) {
        indices[i] = static_cast<uint8_t>(std::min<size_t>(indices[i], colors - 1));
        image.pixels[i] = palette[indices[i]];
    }
}

Failure check_bitmap_size(Size size, std::string_view path) {
    constexpr int longest_side = 8192;
    if (size.width <= longest_side && size.height <= longest_side) return std::nullopt;
    return Error{fmt::format("{} is {}, and a picture has at most {} pixels a side",
                             in_quotes(path), to_string(size), longest_side)};
}

}  // namespace starwheel
