// Colours as people write them: hex digits, CSS names, rgb(), hsl(), and lists of these.
#include "base/color_syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include "base/color.h"
#include "base/color_names.h"
#include "base/text.h"

namespace starwheel {
namespace {

using Words = std::vector<std::string_view>;

constexpr const char* opaque_hint = "colours are solid: fade a layer with its opacity";

// The parts between any of the separators, without empty ones. Parentheses keep a part together.
Words words_of(std::string_view text, std::string_view separators) {
    Words words;
    bool is_enclosed = false;
    for (size_t start = 0, at = 0; at <= text.size(); ++at) {
        if (at < text.size()) {
            if (text[at] == '(' || text[at] == ')') is_enclosed = text[at] == '(';
            if (is_enclosed || separators.find(text[at]) == std::string_view::npos) continue;
        }
        const std::string_view word = trimmed(text.substr(start, at - start));
        if (!word.empty()) words.push_back(word);
        start = at + 1;
    }
    return words;
}

bool is_decimal(std::string_view word) {
    return word.find_first_not_of("0123456789") == std::string_view::npos;
}

// "333" is a grey in hex digits. Other short numbers are more likely levels of red, green or blue.
bool is_short_gray(std::string_view word) {
    return word.size() == 3 && word[0] == word[1] && word[1] == word[2];
}

Color unpack(uint32_t rgb) {
    return {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
            static_cast<uint8_t>(rgb)};
}

Color from_shares(double red, double green, double blue) {
    const auto level = [](double share) { return static_cast<uint8_t>(std::lround(255 * share)); };
    return {level(red), level(green), level(blue)};
}

// The errors of the next functions hold only a hint, for `parse_color` to complete.
Error hint(std::string words) {
    return {"", std::move(words)};
}

Result<Color> color_from_hex(std::string_view digits, bool may_have_alpha) {
    if (may_have_alpha && (digits.size() == 4 || digits.size() == 8)) {
        const size_t length = digits.size() / 4 * 3;
        if (digits.find_first_not_of('f', length) != std::string_view::npos)
            return hint(fmt::format("write 3 or 6 hex digits; {}", opaque_hint));
        digits = digits.substr(0, length);
    }
    uint32_t rgb = 0;
    const char* const end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, rgb, 16).ptr == end) {
        if (digits.size() == 6) return unpack(rgb);
        if (digits.size() == 3)
            return unpack(((rgb & 0xf00) << 8 | (rgb & 0xf0) << 4 | (rgb & 0xf)) * 0x11);
    }
    return hint(R"(write 3 or 6 hex digits, such as "#9bb0ff")");
}

// A percentage, or a number out of `whole`, as a share from 0 to 1.
std::optional<double> share_from(std::string_view word, double whole) {
    const bool is_percent = word.ends_with('%');
    const auto number = parse_number(word.substr(0, word.size() - (is_percent ? 1 : 0)));
    if (is_percent) whole = 100;
    if (!number || *number < 0 || *number > whole) return std::nullopt;
    return *number / whole;
}

// Some programs count to 1 where CSS counts to 255 or 100, and CSS would read those as near black.
bool may_count_to_one(const Words& words) {
    const auto is_small = [](std::string_view word) { return parse_number(word).value_or(2) <= 1; };
    const auto has_point = [](std::string_view word) { return !is_decimal(word); };
    return std::all_of(words.begin(), words.end(), is_small) &&
           std::any_of(words.begin(), words.end(), has_point);
}

Result<Color> color_from_rgb(const Words& words) {
    const auto red = share_from(words[0], 255);
    const auto green = share_from(words[1], 255);
    const auto blue = share_from(words[2], 255);
    if (red && green && blue && !may_count_to_one(words)) return from_shares(*red, *green, *blue);
    return hint("red, green and blue each go from 0 to 255, or to 100%");
}

Result<Color> color_from_hsl(const Words& words) {
    constexpr Unit angles[] = {{"deg", 1},    {"°", 1},
                               {"grad", 0.9}, {"rad", 180 / std::numbers::pi},
                               {"turn", 360}, {"", 1}};
    const auto degrees = parse_with_unit(words[0], angles);
    const auto saturation = share_from(words[1], 100);
    const auto lightness = share_from(words[2], 100);
    if (!degrees || !std::isfinite(*degrees) || !saturation || !lightness ||
        may_count_to_one({words[1], words[2]}))
        return hint("write a hue in degrees and two percentages, such as hsl(210, 80%, 60%)");
    // The formula of CSS Color 4, section 7.1.
    const double swing = *saturation * std::min(*lightness, 1 - *lightness);
    const auto channel = [&](double offset) {
        const double sector = std::fmod(offset + 12 + std::fmod(*degrees, 360) / 30, 12);
        return *lightness - swing * std::clamp(std::min(sector - 3, 9 - sector), -1.0, 1.0);
    };
    return from_shares(channel(0), channel(8), channel(4));
}

Result<Color> color_from_function(std::string_view name, std::string_view arguments) {
    const bool is_rgb = name == "rgb" || name == "rgba";
    Words words = words_of(arguments, ", \t\r\n/");
    if ((!is_rgb && name != "hsl" && name != "hsla") || words.size() < 3 || words.size() > 4)
        return hint("write one such as rgb(255, 128, 0) or hsl(30, 100%, 50%)");
    if (words.size() == 4 && share_from(words[3], 1) != 1.0) return hint(opaque_hint);
    words.resize(3);
    return is_rgb ? color_from_rgb(words) : color_from_hsl(words);
}

// Three bare numbers, such as "255, 128, 0". Otherwise empty.
Words levels_in(std::string_view text) {
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    Words words = words_of(text, ",; \t");
    const auto is_level = [](std::string_view word) {
        return parse_number(word) &&
               (word.size() <= 3 || word.find('.') != std::string_view::npos) &&
               word.find('e') == std::string_view::npos;
    };
    if (words.size() != 3 || !std::all_of(words.begin(), words.end(), is_level)) words.clear();
    return words;
}

Result<Color> color_from_levels(const Words& levels) {
    const auto all = [&](auto test) { return std::all_of(levels.begin(), levels.end(), test); };
    Result<Color> color = color_from_rgb(levels);
    const bool may_be_shares =
        color && *color != Color{} && std::max({color->red, color->green, color->blue}) == 1;
    const bool may_be_grays = all(is_short_gray) && !(color && *color == Color{});
    if (!may_be_shares && !may_be_grays) return color;
    return hint("write rgb(RED, GREEN, BLUE) with levels up to 255, or # before hex digits");
}

Result<Color> color_from_name(std::string_view text) {
    const std::string name = replace_all(replace_all(canonical_name(text), "_", ""), " ", "");
    Words names;
    for (const NamedColor& known : named_colors) {
        if (known.name == name) return unpack(known.rgb);
        names.push_back(known.name);
    }
    if (name == "transparent" || name == "none")
        return hint("a transparent background comes from --alpha, or the host's own setting");
    std::string nearest = suggest(name, names);
    if (nearest.ends_with('?')) return hint(std::move(nearest));
    return hint(R"(write a CSS name, "#9bb0ff", rgb() or hsl(), with commas between colours)");
}

Result<Color> color_from(std::string_view text) {
    if (const Words levels = levels_in(text); !levels.empty()) return color_from_levels(levels);
    if (const size_t open = text.find('('); open != std::string_view::npos && text.ends_with(')'))
        return color_from_function(trimmed(text.substr(0, open)),
                                   text.substr(open + 1, text.size() - open - 2));
    if (text.starts_with('#')) return color_from_hex(text.substr(1), true);
    if (text.starts_with("0x") && text.size() == 8) return color_from_hex(text.substr(2), false);
    if (!text.empty() && text.size() <= 3 && is_decimal(text) && !is_short_gray(text))
        return hint("write rgb(RED, GREEN, BLUE), or # before hex digits");
    if (Result<Color> bare = color_from_hex(text, false)) return bare;
    return color_from_name(text);
}

// "#f00 #00f" and "ff0000-0000ff" are two colours, but "navy blue" is not navy and blue.
Words colors_between_spaces(std::string_view text) {
    const Words words = words_of(text, " -");
    const auto is_code = [](std::string_view word) {
        return word.starts_with('#') || word.ends_with(')') ||
               (word.size() >= 6 && parse_color(word) && !color_from_name(word));
    };
    return !parse_color(text) && words.size() > 1 &&
                   std::all_of(words.begin(), words.end(), is_code)
               ? words
               : Words{text};
}

}  // namespace

Result<Color> parse_color(std::string_view text) {
    Result<Color> color = color_from(lower_case(trimmed(text)));
    if (color) return color;
    return Error{fmt::format("{} is not a colour", in_quotes(text)), color.error().hint};
}

std::vector<std::string> split_colors(std::string_view palette) {
    // A list copied from TOML, JSON or a script brings its punctuation along.
    std::string bare = replace_all(replace_all(palette, "[", "\n"), "]", "\n");
    for (const char* quote : {"\"", "'"}) bare = replace_all(bare, quote, "");
    std::vector<std::string> colors;
    for (const std::string_view line : words_of(bare, "\r\n")) {
        const Words items = levels_in(line).empty() ? words_of(line, ",;\t") : Words{line};
        for (const std::string_view item : items) {
            for (const std::string_view color : colors_between_spaces(item))
                colors.emplace_back(color);
        }
    }
    return colors;
}

}  // namespace starwheel
