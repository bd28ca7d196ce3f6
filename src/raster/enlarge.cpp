#include "raster/enlarge.h"

#include <algorithm>
#include <cstring>

namespace starwheel {
namespace {

// The first target pixel whose centre is in source pixel `index` or after it.
int first_target(int index, int source_count, int target_count) {
    return (2 * index * target_count + source_count - 1) / (2 * source_count);
}

// One source row and the target rows that show it.
struct Strip {
    std::span<const Rgba> source;
    Rgba* target;
    int width;
    int rows;
    ptrdiff_t stride;
    const int* lefts;

    void write_block(size_t x) const {
        const int left = lefts[x];
        const int right = lefts[x + 1];
        for (int y = 0; y < rows; ++y)
            std::fill(target + y * stride + left, target + y * stride + right, source[x]);
    }

    [[nodiscard]] bool is_widened() const { return static_cast<size_t>(width) != source.size(); }

    void write_runs() const {
        Rgba* next = target;
        for (size_t x = 0; x < source.size();) {
            const Rgba color = source[x];
            while (x < source.size() && source[x] == color) ++x;
            Rgba* const end = target + lefts[x];
            std::fill(next, end, color);
            next = end;
        }
    }

    void write_whole() const {
        if (is_widened()) {
            write_runs();
        } else {
            std::copy(source.begin(), source.end(), target);
        }
        for (int y = 1; y < rows; ++y) std::copy_n(target, width, target + y * stride);
    }

    void update(const Rgba* shown) const {
        if (!is_widened()) return write_whole();
        const auto differs = [&](size_t x) {
            return std::memcmp(&source[x], shown + x, sizeof(Rgba)) != 0;
        };
        size_t changes = 0;
        for (size_t x = 0; x < source.size(); ++x) changes += differs(x) ? 1U : 0U;
        if (changes > source.size() / 8) return write_whole();
        for (size_t x = 0; changes > 0; ++x) {
            if (!differs(x)) continue;
            write_block(x);
            --changes;
        }
    }
};

}  // namespace

void enlarge(const Image& source, const Letterbox& box, const Workers& workers, Frame& frame) {
    const bool fresh = frame.box_ != box || frame.enlarged_.size != source.size;
    const Surface target = fresh ? frame.overwrite(box.size) : frame.surface();
    if (fresh) {
        frame.lefts_.clear();
        for (int x = 0; x <= source.size.width; ++x)
            frame.lefts_.push_back(first_target(x, source.size.width, box.area.width));
    }
    const int left = (box.size.width - box.area.width) / 2;
    const int top = (box.size.height - box.area.height) / 2;

    if (fresh) {
        const int right = left + box.area.width;
        const int bottom = top + box.area.height;
        for (const Rect& bar :
             {Rect{0, 0, {box.size.width, top}}, Rect{0, top, {left, box.area.height}},
              Rect{right, top, {box.size.width - right, box.area.height}},
              Rect{0, bottom, {box.size.width, box.size.height - bottom}}}) {
            if (bar.size.area() > 0)
                Surface{target.row(bar.top) + bar.left, bar.size, target.stride}.fill(box.bars);
        }
    }

    const auto write_row = [&](int y) {
        const int first = first_target(y, source.size.height, box.area.height);
        const int rows = first_target(y + 1, source.size.height, box.area.height) - first;
        if (rows == 0) return;
        const Strip strip{{source.row(y), source.row(y + 1)},
                          target.row(top + first) + left,
                          box.area.width,
                          rows,
                          target.stride,
                          frame.lefts_.data()};
        fresh ? strip.write_whole() : strip.update(frame.enlarged_.row(y));
    };
    constexpr int rows_per_task = 8;
    workers.for_each(
        0, static_cast<size_t>((source.size.height + rows_per_task - 1) / rows_per_task),
        [&](size_t task, size_t /*worker*/) {
            const int first = static_cast<int>(task) * rows_per_task;
            for (int y = first; y < std::min(first + rows_per_task, source.size.height); ++y)
                write_row(y);
        });
    if (frame.borrowed_) return;
    frame.box_ = box;
    frame.enlarged_ = source;
}

}  // namespace starwheel
