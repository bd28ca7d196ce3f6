#include "base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace starwheel {
namespace {

bool is_control(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == 0x7f;
}

size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), size_t{0});
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i) {
            const size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return lower;
}

std::string_view trimmed(std::string_view text) {
    const size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string out;
    for (size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
        out.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return out.append(text);
}

size_t count_characters(std::string_view utf8) {
    return static_cast<size_t>(std::count_if(utf8.begin(), utf8.end(), starts_character));
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    const char* const end = text.data() + text.size();
    double number = 0;
    const auto read = fast_float::from_chars(text.data(), end, number);
    if (read.ec != std::errc{} || read.ptr != end || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::optional<int64_t> parse_whole(std::string_view text, int64_t least, int64_t most) {
    const auto number = parse_number(text);
    if (!number || *number != std::floor(*number)) return std::nullopt;
    if (*number < static_cast<double>(least) || *number > static_cast<double>(most)) {
        return std::nullopt;
    }
    return static_cast<int64_t>(*number);
}

std::optional<double> parse_with_unit(std::string_view text, std::span<const Unit> units) {
    for (const Unit& unit : units) {
        if (!text.ends_with(unit.suffix)) continue;
        const auto count = parse_number(text.substr(0, text.size() - unit.suffix.size()));
        if (count) return *count * unit.size;
    }
    return std::nullopt;
}

std::string canonical_name(std::string_view name) {
    std::string text = replace_all(lower_case(trimmed(name)), "-", "_");
    text = replace_all(text, "colour", "color");
    text = replace_all(text, "centre", "center");
    text = replace_all(text, "disk", "disc");
    return replace_all(text, "grey", "gray");
}

std::string suggest(std::string_view name, std::span<const std::string_view> names) {
    if (names.empty()) return {};
    // Measuring distances from a megabyte of text would take seconds.
    const std::string typed = canonical_name(name.substr(0, 100));
    const auto distance = [&](std::string_view known) {
        const bool part = typed.size() > 2 && known.find(typed) != std::string_view::npos;
        return std::min(edit_distance(typed, canonical_name(known)), part ? 2 : SIZE_MAX);
    };
    const std::string_view nearest =
        *std::min_element(names.begin(), names.end(), [&](auto a, auto b) {
            // A letter is more often left out than mistyped.
            return std::pair(distance(a), b.size()) < std::pair(distance(b), a.size());
        });
    if (distance(nearest) <= std::max<size_t>(2, nearest.size() / 3)) {
        return fmt::format("did you mean \"{}\"?", nearest);
    }
    return fmt::format("choose from: {}", fmt::join(names, ", "));
}

std::string printable(std::string_view text) {
    std::string safe = replace_all(text, "\t", " ");
    std::replace_if(safe.begin(), safe.end(), is_control, '?');
    // U+0080 to U+009F are controls too.
    for (char code = '\x80'; code != '\xa0'; ++code) {
        safe = replace_all(safe, std::string{'\xc2', code}, "?");
    }
    return safe;
}

std::string as_bytes(double count) {
    if (count >= 1e12) return fmt::format("{:.2f} TB", count / 1e12);
    if (count >= 1e9) return fmt::format("{:.2f} GB", count / 1e9);
    if (count >= 1e6) return fmt::format("{:.1f} MB", count / 1e6);
    return count >= 1e4 ? fmt::format("{:.0f} kB", count / 1e3)
                        : fmt::format("{:.0f} bytes", count);
}

std::string escape_c1_controls(std::string_view text) {
    std::string out;
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (code >= 0x80 && code < 0xa0 && out.ends_with('\xc2')) {
            out.pop_back();
            out += fmt::format("\\u{:04x}", code);
        } else {
            out += c;
        }
    }
    return out;
}

std::string in_quotes(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        if (is_control(c)) {
            out += fmt::format("\\u{:04x}", static_cast<int>(c));
            continue;
        }
        if (c == '"' || c == '\\') out += '\\';
        out += c;
    }
    return escape_c1_controls(out) + '"';
}

}  // namespace starwheel
