#include "effects/text/halo.h"

#include <algorithm>
#include <cmath>

namespace starwheel {
namespace {

void average_cells(const Stencil& stencil, Halo& halo) {
    const auto step = static_cast<size_t>(halo.step);
    const auto width = static_cast<size_t>(stencil.size.width);
    const float share = 256 / static_cast<float>(step * step);
    std::vector<uint32_t> sums(width + step);
    for (int top = 0; top < stencil.size.height; top += halo.step) {
        std::fill(sums.begin(), sums.end(), 0);
        for (int y = top; y < std::min(top + halo.step, stencil.size.height); ++y) {
            const uint8_t* const row = stencil.row(y);
            for (size_t x = 0; x < width; ++x) sums[x] += row[x];
        }
        uint16_t* out =
            &halo.levels[Size{halo.size.width, halo.margin + top / halo.step}.area()] + halo.margin;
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

Halo blurred(const Stencil& stencil, int radius) {
    // With fewer cells in a box, the straight slopes between them would show.
    constexpr int least_cells = 7;
    const int step = std::max((2 * radius + 1) / least_cells, 1);
    // Averaging into cells and reading between them do a little of the blurring.
    const double variance =
        (radius * (radius + 1.0) - (step * step - 1) / 4.0) / (3.0 * step * step);
    const int box = static_cast<int>(std::sqrt(3 * variance + 0.25) - 0.4999);
    const double edge = (2 * box + 1) * (variance - box * (box + 1) / 3.0) /
                        (2 * ((box + 1) * (box + 1) - variance));

    Halo halo{.size = {}, .step = step, .margin = 3 * (box + 1) + 2};
    const auto cells = [&](int side) { return (side + step - 1) / step + 2 * halo.margin; };
    halo.size = {cells(stencil.size.width), cells(stencil.size.height)};
    halo.levels.resize(halo.size.area());
    average_cells(stencil, halo);
    std::vector<uint16_t> spare(halo.levels.size());
    Size size = halo.size;
    for (int pass = 0; pass < 6; ++pass, size = {size.height, size.width}) {
        blur_rows(halo.levels.data(), size, box, static_cast<float>(std::max(edge, 0.0)),
                  spare.data());
        halo.levels.swap(spare);
    }
    return halo;
}

}  // namespace starwheel
