#pragma once

#include <vector>

#include "base/image.h"

namespace starwheel {

// One channel of floats with zeros all round it, so that filters need no special case at an edge.
class FloatPlane {
public:
    FloatPlane() = default;
    // The width is rounded up to a multiple of 8, and each row starts a cache line.
    explicit FloatPlane(Size size)
        : size_{(size.width + 7) / 8 * 8, size.height},
          values_(Size{stride(), size.height + 2 * border_rows}.area() + border_columns) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.width; }
    [[nodiscard]] int height() const { return size_.height; }
    [[nodiscard]] float* row(int y) { return values_.data() + offset_of(y); }
    [[nodiscard]] const float* row(int y) const { return values_.data() + offset_of(y); }

    // The size whose samples lie on every second one of these, and reach as far.
    [[nodiscard]] Size halved() const { return {size_.width / 2 + 1, size_.height / 2 + 1}; }

private:
    static constexpr int border_rows = 3;
    static constexpr int border_columns = 32;

    [[nodiscard]] int stride() const { return (size_.width + 15) / 16 * 16 + border_columns; }
    [[nodiscard]] ptrdiff_t offset_of(int y) const {
        return ptrdiff_t{y + border_rows} * stride() + border_columns;
    }

    Size size_;
    std::vector<float, LineAllocator<float>> values_;
};

}  // namespace starwheel
