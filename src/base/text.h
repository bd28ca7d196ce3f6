#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace starwheel {

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

inline bool starts_character(char utf8_byte) {
    return (utf8_byte & 0xc0) != 0x80;
}
size_t count_characters(std::string_view utf8);

// A finite decimal number, whatever the locale.
std::optional<double> parse_number(std::string_view text);
// The same, without a fraction and within the bounds.
std::optional<int64_t> parse_whole(std::string_view text, int64_t least, int64_t most);

struct Unit {
    std::string_view suffix;
    double size;
};
// A number times the first unit that fits its ending.
std::optional<double> parse_with_unit(std::string_view text, std::span<const Unit> units);

// The spelling that names are compared in: any case, '-' or '_', British or American.
std::string canonical_name(std::string_view name);

// A hint for a name that is none of `names`: the nearest, and all of them if none is close.
std::string suggest(std::string_view name, std::span<const std::string_view> names);

// Control characters become '?', so that a user's text cannot drive the terminal.
std::string printable(std::string_view text);

// Such as "38.2 MB".
std::string as_bytes(double count);

// UTF-8 text with U+0080 to U+009F, which terminals obey, as the escapes of TOML and JSON.
std::string escape_c1_controls(std::string_view text);

// A TOML string; JSON reads the same escapes.
std::string in_quotes(std::string_view text);

}  // namespace starwheel
