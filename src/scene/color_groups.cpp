#include "scene/color_groups.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace starwheel {
namespace {

// So 0.2 of lightness counts as much as 23 degrees of hue.
constexpr double height_per_lightness = 2;

// Moves each centre to the mean of the colours nearest to it, until they have settled.
void settle(std::span<const ColorGroup> colors, std::vector<ColorGroup>& groups) {
    constexpr int rounds = 12;
    for (int round = 0; round < rounds; ++round) {
        std::vector<ColorGroup> means(groups.size());
        for (const ColorGroup& color : colors) {
            ColorGroup& mean = means[nearest_group(groups, color.centre)];
            mean.weight += color.weight;
            const auto approach = [&](double& value, double toward) {
                value += (toward - value) * color.weight / mean.weight;
            };
            approach(mean.centre.x, color.centre.x);
            approach(mean.centre.y, color.centre.y);
            approach(mean.centre.height, color.centre.height);
            approach(mean.saturation, color.saturation);
        }
        std::erase_if(means, [](const ColorGroup& mean) { return mean.weight == 0; });
        groups = std::move(means);
    }
}

}  // namespace

ColorPoint ColorPoint::of(const Oklch& color) {
    const double angle = color.hue * std::numbers::pi / 180;
    return {std::cos(angle), std::sin(angle), color.lightness * height_per_lightness};
}

double ColorPoint::hue() const {
    return std::atan2(y, x) * 180 / std::numbers::pi;
}

double ColorPoint::lightness() const {
    return height / height_per_lightness;
}

double ColorPoint::squared_distance(const ColorPoint& other) const {
    const auto squared = [](double value) { return value * value; };
    return squared(x - other.x) + squared(y - other.y) + squared(height - other.height);
}

size_t nearest_group(std::span<const ColorGroup> groups, const ColorPoint& point) {
    const auto nearest =
        std::min_element(groups.begin(), groups.end(), [&](const auto& a, const auto& b) {
            return a.centre.squared_distance(point) < b.centre.squared_distance(point);
        });
    return static_cast<size_t>(nearest - groups.begin());
}

std::vector<ColorGroup> group_colors(std::span<const ColorGroup> colors, size_t most) {
    constexpr double least_distance = 0.16;
    if (colors.empty()) return {};
    std::vector<ColorGroup> groups(1);
    settle(colors, groups);
    // Each new group starts at the colour that the others stand for worst.
    for (size_t count = 1; count < most; ++count) {
        const ColorGroup* worst = nullptr;
        double worst_error = 0;
        for (const ColorGroup& color : colors) {
            const double squared =
                groups[nearest_group(groups, color.centre)].centre.squared_distance(color.centre);
            if (squared < least_distance * least_distance || squared * color.weight <= worst_error)
                continue;
            worst = &color;
            worst_error = squared * color.weight;
        }
        if (worst == nullptr) break;
        groups.push_back(*worst);
        settle(colors, groups);
    }
    return groups;
}

}  // namespace starwheel
