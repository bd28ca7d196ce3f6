#include "raster/enlarge.h"

#include <algorithm>

namespace starwheel {
namespace {

// The source pixel under the centre of target pixel `index`.
int source_index(int index, int source_count, int target_count) {
    return (2 * index + 1) * source_count / (2 * target_count);
}

// The first target pixel whose centre is in source pixel `index` or after it.
int first_target_index(int index, int source_count, int target_count) {
    return (2 * index * target_count + source_count - 1) / (2 * source_count);
}

// Fills whole runs of one colour, since most of a starfield is background.
void enlarge_row(const Rgba* source, int source_width, Rgba* target, int target_width) {
    Rgba* next = target;
    for (int x = 0; x < source_width;) {
        const Rgba color = source[x];
        while (x < source_width && source[x] == color) ++x;
        Rgba* const end = target + first_target_index(x, source_width, target_width);
        std::fill(next, end, color);
        next = end;
    }
}

}  // namespace

void enlarge(const Image& source, Size area, Rgba bars, Image& target) {
    const Size size = target.size;
    const int left = (size.width - area.width) / 2;
    const int top = (size.height - area.height) / 2;
    std::fill(target.row(0), target.row(top), bars);
    std::fill(target.row(top + area.height), target.row(size.height), bars);
    int previous = -1;
    for (int y = 0; y < area.height; ++y) {
        Rgba* const row = target.row(top + y);
        const int source_y = source_index(y, source.size.height, area.height);
        if (source_y == previous) {
            std::copy_n(row - size.width, size.width, row);
            continue;
        }
        previous = source_y;
        std::fill_n(row, left, bars);
        enlarge_row(source.row(source_y), source.size.width, row + left, area.width);
        std::fill(row + left + area.width, row + size.width, bars);
    }
}

}  // namespace starwheel
