#pragma once

#include <png.h>

#include <string>
#include <vector>

#include "base/size.h"

namespace starwheel::test {

// A PNG as its chunks describe it.
struct PngContent {
    Size size;
    int color_type = PNG_COLOR_TYPE_RGBA;
    int depth = 8;
    std::vector<int> samples = {};  // Without any, the file ends just after its header.
    bool interlaced = false;
    double gamma = 0;  // 0 states none.
    std::vector<png_color> palette = {};
    std::vector<png_byte> palette_alphas = {};
    bool first_is_clear = false;  // Makes the first pixel's colour transparent.
};

std::string png_bytes(const PngContent& content);

}  // namespace starwheel::test
