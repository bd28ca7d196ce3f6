#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace starwheel {

inline constexpr int max_side = 16384;

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
    [[nodiscard]] int shorter_side() const { return std::min(width, height); }
    [[nodiscard]] size_t area() const {
        return static_cast<size_t>(width) * static_cast<size_t>(height);
    }
};

struct Rect {
    int left = 0;
    int top = 0;
    Size size;
};

// "WxH+LEFT+TOP", or "WxH" for the middle. It must lie within the frame.
Result<Rect> parse_crop(std::string_view text, Size frame);

// "250000", "256k", "8 MB" or "1.5MiB".
Result<uint64_t> parse_bytes(std::string_view text);

// The largest size of that shape that fits, and at least one pixel.
Size fitted_within(Size shape, Size room);

// Refuses a frame with no pixels, or too many.
Failure check_size(Size size);

// "WxH" or a name such as "4k", "480p" or "Full HD".
Result<Size> parse_size(std::string_view text);
std::vector<std::string_view> size_names();
std::string to_string(Size size);

// A low resolution to draw at: a shorter side that fills any shape, a fixed grid, or neither.
struct Canvas {
    int shorter_side = 0;
    Size grid;

    [[nodiscard]] bool in_use() const { return shorter_side > 0 || grid.width > 0; }
};

// "200", "320x200", or "0" for none.
Result<Canvas> parse_canvas(std::string_view text);

}  // namespace starwheel
