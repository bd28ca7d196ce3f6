#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/light.h"

namespace starwheel {

// A picture is drawn in bands that stay in the second-level cache.
inline constexpr int band_rows = 32;

constexpr int band_count(int height) {
    return (height + band_rows - 1) / band_rows;
}

// Light is added a cell at a time. A cell may start at any pixel.
inline constexpr int cell_width = 4;
inline constexpr int cell_height = 2;
inline constexpr size_t cell_area = size_t{cell_width} * cell_height;

// A pixel, or the top left pixel of a cell, within a band.
struct Mark {
    int16_t x;
    int16_t y;
};

constexpr Mark mark_at(int x, int y) {
    return {static_cast<int16_t>(x), static_cast<int16_t>(y)};
}

// The part of a band that holds light: all of it, or the marked cells or pixels.
struct Damage {
    enum class Extent { cells, pixels, whole };

    Extent extent = Extent::whole;
    std::vector<Mark> storage;
    size_t count = 0;

    [[nodiscard]] std::span<const Mark> marks() const { return {storage.data(), count}; }
};

// The light of a few rows of a picture. Resolving leaves it dark again. Each worker has its own,
// aligned so that no two share a cache line.
class alignas(64) Band {
public:
    // Shapes may spill this far over each edge, so that small ones need no clipping.
    static constexpr int margin = 8;

    explicit Band(int width);

    // Moves to the band numbered `index` of a picture, with nothing marked.
    void begin(int index, int picture_height, Damage::Extent extent);

    // Moves to any rows, for a band that is never marked or resolved.
    void move_to(int top, int rows) {
        top_ = top;
        rows_ = rows;
    }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int top() const { return top_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] ptrdiff_t stride() const { return stride_; }
    [[nodiscard]] LinearRgba16* at(int x, int y) { return origin_ + y * stride_ + x; }

    // Room to mark one shape's cells, or null once marking would cost more than it saves.
    // `end_marks` takes the end of what was written.
    Mark* begin_marks(size_t most) {
        if (damage_.count + most > mark_limit_) give_up_marking();
        return mark_limit_ > 0 ? damage_.storage.data() + damage_.count : nullptr;
    }
    void end_marks(const Mark* end) {
        if (end != nullptr) damage_.count = static_cast<size_t>(end - damage_.storage.data());
    }

    // Marks every cell of a rectangle.
    void mark_box(int left, int right, int top, int bottom);

    void give_up_marking() {
        damage_.extent = Damage::Extent::whole;
        mark_limit_ = 0;
    }

    [[nodiscard]] bool is_dark() const {
        return damage_.extent != Damage::Extent::whole && damage_.count == 0;
    }
    [[nodiscard]] Damage& damage() { return damage_; }
    // Room for the finished pixels of everything that is marked.
    [[nodiscard]] uint32_t* scratch() { return scratch_.data(); }

    Band(Band&&) = default;
    Band& operator=(Band&&) = default;
    Band(const Band&) = delete;
    Band& operator=(const Band&) = delete;
    ~Band() = default;

private:
    int width_;
    int top_ = 0;
    int rows_ = 0;
    ptrdiff_t stride_;
    std::vector<LinearRgba16> storage_;
    LinearRgba16* origin_;
    Damage damage_;
    std::vector<uint32_t> scratch_;
    size_t mark_limit_ = 0;
};

}  // namespace starwheel
