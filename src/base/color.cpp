#include "base/color.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace starwheel {

std::string to_string(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

Result<Channels> parse_channels(std::string_view text) {
    const std::string letters = lower_case(trimmed(text));
    if (letters.find_first_not_of("rgb") != std::string::npos) {
        return Error{fmt::format("{} is not made of r, g and b", in_quotes(text)),
                     "write one such as \"gb\""};
    }
    const auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };
    return Channels{has('r'), has('g'), has('b')};
}

std::string to_string(Channels channels) {
    return fmt::format("{}{}{}", channels.red ? "r" : "", channels.green ? "g" : "",
                       channels.blue ? "b" : "");
}

double linear_from_level(uint8_t level) {
    const double srgb = level / 255.0;
    return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double luminance(Color color) {
    return luminance_shares[0] * linear_from_level(color.red) +
           luminance_shares[1] * linear_from_level(color.green) +
           luminance_shares[2] * linear_from_level(color.blue);
}

LinearRgb black_body(double kelvin) {
    // Planck's law at one wavelength per primary, relative to daylight.
    constexpr double second_radiation_constant_nm_k = 1.4388e7;
    constexpr LinearRgb wavelengths_nm = {612, 549, 455};
    LinearRgb tint;
    for (size_t c = 0; c < tint.size(); ++c) {
        const double scale = second_radiation_constant_nm_k / wavelengths_nm[c];
        tint[c] = std::expm1(scale / 6500) / std::expm1(scale / kelvin);
    }
    const double largest = *std::max_element(tint.begin(), tint.end());
    for (double& channel : tint) channel /= largest;
    return tint;
}

}  // namespace starwheel
