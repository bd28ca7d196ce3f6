#include <algorithm>
#include <cmath>

#include "raster/draw.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/pixels.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/cell-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

HWY_INLINE void add_to_pixel(LinearRgba16* pixel, const LinearRgba16& tint, uint16_t level) {
    const hn::FixedTag<uint16_t, 4> one_pixel;
    const auto light = hn::MulHigh(hn::LoadU(one_pixel, reinterpret_cast<const uint16_t*>(&tint)),
                                   hn::Set(one_pixel, level));
    hn::StoreU(hn::SaturatedAdd(hn::LoadU(one_pixel, channels(pixel)), light), one_pixel,
               channels(pixel));
}

// Lights the part of a block that lies in the band.
HWY_INLINE void draw_block(int column, int row, int block, const LinearRgba16& tint, uint16_t level,
                           Band& band) {
    const int left = std::max(column * block, 0);
    const int right = std::min((column + 1) * block, band.width());
    const int top = std::max(row * block - band.top(), 0);
    const int bottom = std::min((row + 1) * block - band.top(), band.rows());
    Mark* marks = band.begin_marks(static_cast<size_t>(block) * static_cast<size_t>(block));
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            add_to_pixel(band.at(x, y), tint, level);
            if (marks != nullptr) *marks++ = mark_at(x, y);
        }
    }
    band.end_marks(marks);
}

// One block for each step along the longer axis, from the head's block to the tail's.
HWY_INLINE void draw_line(const Brush& brush, const Streak& streak, Band& band) {
    const auto block = static_cast<float>(brush.block);
    const float x = std::floor(streak.head.x / block);
    const float y = std::floor(streak.head.y / block);
    const float dx = std::floor(streak.tail.x / block) - x;
    const float dy = std::floor(streak.tail.y / block) - y;
    const float steps = std::max(std::abs(dx), std::abs(dy));
    const float whole = std::max(steps, 1.0F);

    // The streak before this one has drawn a joint's block.
    float first = streak.head_is_joint ? 1 : 0;
    float last = steps;
    const auto clip = [&](float start, float change, int from_px, int to_px) {
        if (change == 0) return;
        const float enter = (static_cast<float>(from_px) / block - 1.5F - start) / change * steps;
        const float leave = (static_cast<float>(to_px) / block + 0.5F - start) / change * steps;
        first = std::max(first, std::floor(std::min(enter, leave)));
        last = std::min(last, std::max(enter, leave));
    };
    clip(y, dy, band.top(), band.top() + band.rows());
    clip(x, dx, 0, band.width());
    if (first > last) return;

    const float head_root = std::sqrt(streak.head.level);
    const float root_change = std::sqrt(streak.tail.level) - head_root;
    for (auto step = static_cast<int>(first); step <= static_cast<int>(last); ++step) {
        const auto taken = static_cast<float>(step);
        const float root = head_root + taken / whole * root_change;
        draw_block(first_pixel_after(x + taken * dx / whole),
                   first_pixel_after(y + taken * dy / whole), brush.block, brush.tints[streak.tint],
                   static_cast<uint16_t>(root * root), band);
    }
}

}  // namespace

void draw_points(const Brush& brush, std::span<const Point> points, Band& band) {
    if (brush.block > 1) {
        for (const Point& point : points) {
            draw_block(point.x, point.y, brush.block, brush.tints[point.tint], point.level, band);
        }
        return;
    }
    LinearRgba16* const origin = band.at(0, 0);
    const ptrdiff_t stride = band.stride();
    for (const Point& point : points) {
        add_to_pixel(origin + point.y % band_rows * stride + point.x, brush.tints[point.tint],
                     point.level);
    }
    if (Mark* marks = band.begin_marks(points.size())) {
        for (const Point& point : points) *marks++ = mark_at(point.x, point.y % band_rows);
        band.end_marks(marks);
    }
}

void draw_lines(const Brush& brush, std::span<const Streak> streaks,
                std::span<const uint32_t> indices, Band& band) {
    for (const uint32_t index : indices) draw_line(brush, streaks[index], band);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(draw_points);
HWY_EXPORT(draw_lines);

void draw_points(const Brush& brush, std::span<const Point> points, Band& band) {
    HWY_DYNAMIC_DISPATCH(draw_points)(brush, points, band);
}

void draw_lines(const Brush& brush, std::span<const Streak> streaks,
                std::span<const uint32_t> indices, Band& band) {
    HWY_DYNAMIC_DISPATCH(draw_lines)(brush, streaks, indices, band);
}
}  // namespace starwheel
#endif
