#pragma once

#include <algorithm>
#include <vector>

#include "base/image.h"

namespace starwheel {

// A whole picture's light, kept between drawing and the lens. Each value is a float cut to five
// bits of exponent and eleven of fraction, which halves the memory and converts with two shifts.
class StoredLight {
public:
    static constexpr int read_ahead = 256;  // Spare values after the last row.
    static constexpr int dropped_bits = 12;
    static constexpr int32_t exponent_bias = 125 << 23;

    // Each row of each plane has `margin` spare values at both ends.
    void resize(Size size, int planes, int margin) {
        size_ = size;
        margin_ = (margin + 31) / 32 * 32;
        plane_stride_ = (size.width + 31) / 32 * 32 + 2 * margin_;
        stride_ = planes * plane_stride_;
        values_.resize(
            std::max(values_.size(), static_cast<size_t>(stride_ * size.height + read_ahead)));
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int margin() const { return margin_; }
    [[nodiscard]] uint16_t* row(int plane, int y) { return values_.data() + offset_of(plane, y); }
    [[nodiscard]] const uint16_t* row(int plane, int y) const {
        return values_.data() + offset_of(plane, y);
    }
    // In values, from row `y` to the one `rows` lower; 0 if there is none.
    [[nodiscard]] ptrdiff_t distance_below(int y, int rows) const {
        return y + rows < size_.height ? rows * stride_ : 0;
    }

private:
    [[nodiscard]] ptrdiff_t offset_of(int plane, int y) const {
        return y * stride_ + plane * plane_stride_ + margin_;
    }

    Size size_;
    int margin_ = 0;
    ptrdiff_t plane_stride_ = 0;
    ptrdiff_t stride_ = 0;
    std::vector<uint16_t, LineAllocator<uint16_t>> values_;
};

}  // namespace starwheel
