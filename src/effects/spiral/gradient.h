#pragma once

#include <span>
#include <vector>

#include "base/light.h"

namespace starwheel {

// A stretch of the palette that holds one cycle of the gradient, for the pixels where a cycle is
// about a certain width. It is blurred by about a pixel, so fine bands fade instead of aliasing.
struct Tier {
    size_t first;
    size_t entries;
    double pixels_per_cycle;
};

// The most times that a gradient can go from light to dark and back.
inline double pairs_in(const Colors& colors) {
    return std::max(1.0, static_cast<double>(colors.size()) / 2);
}

// Every tier, standing still.
std::vector<LinearRgba16> filtered_gradient(const Colors& colors, bool banded, Channels channels,
                                            std::span<const Tier> tiers);

// The same, moved on by a share of a cycle, which need not be a whole number of entries.
void cycle_gradient(std::span<const LinearRgba16> gradient, std::span<const Tier> tiers,
                    double share, double opacity, std::vector<LinearRgba16>& palette);

}  // namespace starwheel
