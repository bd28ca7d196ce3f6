#include "effects/text/blur.h"

#include <algorithm>
#include <cmath>

namespace starwheel {
namespace {

void average_cells(const CoverageMask& mask, BlurredMask& blur) {
    const auto step = static_cast<size_t>(blur.step);
    const auto width = static_cast<size_t>(mask.size.width);
    const float share = 256 / static_cast<float>(step * step);
    std::vector<uint32_t> sums(width + step);
    for (int top = 0; top < mask.size.height; top += blur.step) {
        std::fill(sums.begin(), sums.end(), 0);
        for (int y = top; y < std::min(top + blur.step, mask.size.height); ++y) {
            const uint8_t* const row = mask.row(y);
            for (size_t x = 0; x < width; ++x) sums[x] += row[x];
        }
        uint16_t* out =
            &blur.levels[Size{blur.size.width, blur.margin + top / blur.step}.area()] + blur.margin;
        for (size_t left = 0; left < width; left += step) {
            uint32_t sum = 0;
            for (size_t x = left; x < left + step; ++x) sum += sums[x];
            *out++ = static_cast<uint16_t>(static_cast<float>(sum) * share);
        }
    }
}

// A box with `edge` of one more cell at each end. It also transposes.
void blur_rows(const uint16_t* from, Size size, int radius, float edge, uint16_t* to) {
    const float share = 1 / (static_cast<float>(2 * radius + 1) + 2 * edge);
    for (int y = 0; y < size.height; ++y, from += size.width) {
        const auto at = [&](int x) { return x >= 0 && x < size.width ? from[x] : 0; };
        int sum = 0;
        for (int x = 0; x < radius; ++x) sum += at(x);
        for (int x = 0; x < size.width; ++x) {
            sum += at(x + radius) - at(x - radius - 1);
            const int ends = at(x - radius - 1) + at(x + radius + 1);
            to[Size{size.height, x}.area() + static_cast<size_t>(y)] = static_cast<uint16_t>(
                (static_cast<float>(sum) + edge * static_cast<float>(ends)) * share);
        }
    }
}

}  // namespace

BlurredMask blurred(const CoverageMask& mask, int radius) {
    // With fewer cells in a box, the straight slopes between them would show.
    constexpr int least_cells = 7;
    const int step = std::max((2 * radius + 1) / least_cells, 1);
    // Averaging into cells and reading between them do a little of the blurring.
    const double variance =
        (radius * (radius + 1.0) - (step * step - 1) / 4.0) / (3.0 * step * step);
    const int box = static_cast<int>(std::sqrt(3 * variance + 0.25) - 0.4999);
    const double edge = (2 * box + 1) * (variance - box * (box + 1) / 3.0) /
                        (2 * ((box + 1) * (box + 1) - variance));

    BlurredMask blur{.size = {}, .step = step, .margin = 3 * (box + 1) + 2};
    const auto cells = [&](int side) { return (side + step - 1) / step + 2 * blur.margin; };
    blur.size = {cells(mask.size.width), cells(mask.size.height)};
    blur.levels.resize(blur.size.area());
    average_cells(mask, blur);
    std::vector<uint16_t> spare(blur.levels.size());
    Size size = blur.size;
    for (int pass = 0; pass < 6; ++pass, size = {size.height, size.width}) {
        blur_rows(blur.levels.data(), size, box, static_cast<float>(std::max(edge, 0.0)),
                  spare.data());
        blur.levels.swap(spare);
    }
    return blur;
}

}  // namespace starwheel
