#pragma once

#include <algorithm>
#include <cstdint>

#include "base/color.h"

namespace starwheel {

// One pixel of premultiplied linear light. Added light leaves `coverage` at 0.
struct alignas(8) LinearRgba16 {
    uint16_t red = 0;
    uint16_t green = 0;
    uint16_t blue = 0;
    uint16_t coverage = 0;

    bool operator==(const LinearRgba16&) const = default;
};

// Light from here up shows as white. The rest of the 16 bits is headroom.
inline constexpr int white_light = 16384;

// Linear 1.0 by the sRGB curve. White lies above it, because the tone curve rolls off.
inline constexpr int linear_one = 13178;

struct ToneKnot {
    int light;
    double level;
};

// Light to 8-bit sRGB, as straight pieces that a byte shuffle can choose between. It stays within
// half a level of the sRGB curve up to level 225. From there it rolls
// off along a parabola.
inline constexpr ToneKnot tone_curve[] = {
    {0, 0},          {48, 11.99},       {112, 23.30},   {240, 37.04},    {448, 52.10},
    {832, 71.43},    {1344, 90.23},     {2048, 110.16}, {3072, 132.84},  {4096, 151.44},
    {5120, 167.51},  {6144, 181.83},    {8192, 206.86}, {10240, 228.31}, {12288, 243.78},
    {14336, 252.43}, {white_light, 255}};

// Full coverage has the same value.
inline constexpr int opaque = white_light;

// The light that shows as a level from 0 to 255, or as a colour.
double light_at(double level);
LinearRgb light_of(Color color);

// Rounds and saturates.
inline LinearRgba16 to_light(const LinearRgb& units, double gain = 1) {
    const auto channel = [&](size_t c) {
        return static_cast<uint16_t>(std::min(units[c] * gain + 0.5, 65535.0));
    };
    return {channel(0), channel(1), channel(2), 0};
}

}  // namespace starwheel
