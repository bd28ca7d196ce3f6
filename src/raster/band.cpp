#include "raster/band.h"

#include <algorithm>

#include "base/size.h"

namespace starwheel {
namespace {

constexpr int lights_per_line = 64 / sizeof(LinearRgba16);

// An odd number of cache lines, so that the rows of a shape fall in different cache sets.
ptrdiff_t stride_for(int width) {
    const ptrdiff_t lines = (width + 2 * Band::margin + lights_per_line - 1) / lights_per_line;
    return (lines | 1) * lights_per_line;
}

}  // namespace

Band::Band(int width)
    : width_(width),
      stride_(stride_for(width)),
      storage_(static_cast<size_t>(stride_ * (band_rows + 2 * margin) + lights_per_line)),
      origin_(storage_.data() + margin * stride_ + margin) {
    while (reinterpret_cast<uintptr_t>(origin_) % 64 != 0) ++origin_;
}

void Band::begin(int index, int picture_height, Damage::Extent extent) {
    // What spilled below a short last band would be inside the next one.
    if (rows_ < band_rows) std::fill(at(0, rows_), at(0, rows_ + margin), LinearRgba16{});
    top_ = index * band_rows;
    rows_ = std::min(band_rows, picture_height - top_);
    damage_.extent = extent;
    damage_.count = 0;
    // Past these shares, resolving everything in order is the quicker way.
    const size_t pixels = static_cast<size_t>(width_) * static_cast<size_t>(rows_);
    mark_limit_ = extent == Damage::Extent::pixels ? pixels / 12 : pixels / 26;
    const bool holds_a_cell = width_ >= cell_width && rows_ >= cell_height;
    if (extent == Damage::Extent::whole || !holds_a_cell) give_up_marking();
    if (damage_.storage.size() < mark_limit_) damage_.storage.resize(mark_limit_);
    if (scratch_.size() < mark_limit_ * cell_area) scratch_.resize(mark_limit_ * cell_area);
}

void Band::mark_box(int left, int right, int top, int bottom) {
    Mark* marks =
        begin_marks(Size{(right - left) / cell_width + 1, (bottom - top) / cell_height + 1}.area());
    for (int y = top; marks != nullptr && y < bottom; y += cell_height) {
        for (int x = left; x < right; x += cell_width) *marks++ = mark_at(x, y);
    }
    end_marks(marks);
}

}  // namespace starwheel
