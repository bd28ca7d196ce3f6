#include "base/color.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace starwheel {
namespace {

struct NamedColor {
    std::string_view name;
    uint32_t rgb;
};

// The values are those of CSS.
constexpr NamedColor named_colors[] = {
    {"black", 0x000000},   {"white", 0xffffff},  {"gray", 0x808080},    {"silver", 0xc0c0c0},
    {"red", 0xff0000},     {"orange", 0xffa500}, {"gold", 0xffd700},    {"yellow", 0xffff00},
    {"lime", 0x00ff00},    {"green", 0x008000},  {"olive", 0x808000},   {"teal", 0x008080},
    {"cyan", 0x00ffff},    {"aqua", 0x00ffff},   {"skyblue", 0x87ceeb}, {"lightblue", 0xadd8e6},
    {"blue", 0x0000ff},    {"navy", 0x000080},   {"indigo", 0x4b0082},  {"purple", 0x800080},
    {"violet", 0xee82ee},  {"pink", 0xffc0cb},   {"magenta", 0xff00ff}, {"fuchsia", 0xff00ff},
    {"crimson", 0xdc143c}, {"maroon", 0x800000}, {"brown", 0xa52a2a},   {"turquoise", 0x40e0d0},
};

Color unpack(uint32_t rgb) {
    return {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
            static_cast<uint8_t>(rgb)};
}

std::optional<Color> parse_hex(std::string_view digits) {
    uint32_t rgb = 0;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, rgb, 16).ptr != end) return std::nullopt;
    if (digits.size() == 6) return unpack(rgb);
    if (digits.size() != 3) return std::nullopt;
    return unpack(((rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | (rgb & 0xf)) * 0x11);
}

}  // namespace

Result<Color> parse_color(std::string_view text) {
    const std::string name = canonical_name(text);
    const bool marked = name.starts_with('#');
    if (const auto color = parse_hex(std::string_view(name).substr(marked ? 1 : 0))) return *color;
    std::vector<std::string_view> names;
    for (const NamedColor& known : named_colors) {
        if (known.name == name) return unpack(known.rgb);
        names.push_back(known.name);
    }
    return Error{fmt::format("{} is not a colour", in_quotes(text)),
                 marked ? "write 3 or 6 hex digits, such as \"#9bb0ff\"" : suggest(name, names)};
}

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
