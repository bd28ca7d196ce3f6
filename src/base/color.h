#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace starwheel {

// An 8-bit sRGB colour, as users write it.
struct Color {
    uint8_t red = 0;
    uint8_t green = 0;
    uint8_t blue = 0;

    bool operator==(const Color&) const = default;
};
using Colors = std::vector<Color>;

// "#rgb", "#rrggbb" or a name.
Result<Color> parse_color(std::string_view text);
std::string to_string(Color color);

// Which of red, green and blue are switched on.
struct Channels {
    bool red = true;
    bool green = true;
    bool blue = true;

    // Switches the channel named r, g or b.
    void toggle(int letter) {
        *this = {red != (letter == 'r'), green != (letter == 'g'), blue != (letter == 'b')};
    }
    [[nodiscard]] Color of(Color color) const {
        return {red ? color.red : uint8_t{}, green ? color.green : uint8_t{},
                blue ? color.blue : uint8_t{}};
    }
};

// Any of the letters r, g and b.
Result<Channels> parse_channels(std::string_view text);
std::string to_string(Channels channels);

double linear_from_level(uint8_t level);
// Relative luminance, as WCAG and BT.709 weigh it.
inline constexpr std::array<double, 3> luminance_shares = {0.2126, 0.7152, 0.0722};
double luminance(Color color);

using LinearRgb = std::array<double, 3>;

// The tint of a black body, white at 6500 K, with its largest channel at 1.
LinearRgb black_body(double kelvin);

}  // namespace starwheel
