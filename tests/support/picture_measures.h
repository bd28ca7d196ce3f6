#pragma once

#include <cmath>

#include "pictures.h"

namespace starwheel::test {

// In levels, over all pixels and three channels.
inline double mean_difference(const Image& a, const Image& b) {
    return difference(a, b) / (3.0 * static_cast<double>(a.pixels.size()));
}

// Grey, with the mean green light of each square block.
inline Image shrunk(const Image& image, int block) {
    Image small{{image.size.width / block, image.size.height / block}};
    for (int y = 0; y < small.size.height; ++y) {
        for (int x = 0; x < small.size.width; ++x) {
            double sum = 0;
            for (int i = 0; i < block * block; ++i)
                sum += linear_from_level(
                    image.row(y * block + i / block)[x * block + i % block].green);
            const auto level = static_cast<uint8_t>(255 * std::pow(sum / (block * block), 1 / 2.2));
            small.row(y)[x] = {level, level, level, 255};
        }
    }
    return small;
}

// The mean change in green from row `y` to the next, over its first `width` pixels.
inline double step_between_rows(const Image& image, int y, int width) {
    double sum = 0;
    for (int x = 0; x < width; ++x)
        sum += std::abs(image.row(y)[x].green - image.row(y + 1)[x].green);
    return sum / width;
}

}  // namespace starwheel::test
