#pragma once

#include <span>

#include "base/primitives.h"
#include "raster/band.h"

// Each adds the light that falls within the band, and marks where.
namespace starwheel {

void draw_points(const Brush& brush, std::span<const Point> points, Band& band);
void draw_dots(const Brush& brush, std::span<const Dot> dots, Band& band);

// These two draw the streaks with the given indices: smooth ones, and lines of hard pixels.
void draw_streaks(const Brush& brush, std::span<const Streak> streaks,
                  std::span<const uint32_t> indices, Band& band);
void draw_lines(const Brush& brush, std::span<const Streak> streaks,
                std::span<const uint32_t> indices, Band& band);

}  // namespace starwheel
