#pragma once

#include <span>
#include <vector>

#include "base/oklab.h"

namespace starwheel {

// A colour as a point whose distances say how unlike two colours look, whatever their chroma: a
// place on the hue circle, and a height for lightness.
struct ColorPoint {
    double x = 0;
    double y = 0;
    double height = 0;

    static ColorPoint of(const Oklch& color);
    [[nodiscard]] double hue() const;
    [[nodiscard]] double lightness() const;
    [[nodiscard]] double squared_distance(const ColorPoint& other) const;
};

// One colour, or the mean of several.
struct ColorGroup {
    ColorPoint centre;
    double saturation = 0;
    double weight = 0;
};

// At most `most` groups of like colours, by k-means. There are fewer if the colours are too alike.
std::vector<ColorGroup> group_colors(std::span<const ColorGroup> colors, size_t most);

// The index of the group whose centre is nearest. There is at least one.
size_t nearest_group(std::span<const ColorGroup> groups, const ColorPoint& point);

}  // namespace starwheel
