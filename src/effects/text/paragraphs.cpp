#include "effects/text/paragraphs.h"

#include <algorithm>
#include <span>
#include <vector>

#include "base/text.h"
#include "effects/text/letter_case.h"

namespace starwheel {
namespace {

bool ends_sentence(std::string_view line) {
    // Closing brackets and quotes: straight, curly and angled.
    constexpr std::string_view closers[] = {")", "\"", "'", "\u201d", "\u2019", "\u00bb"};
    for (const std::string_view closer : closers) {
        if (line.ends_with(closer)) line.remove_suffix(closer.size());
    }
    return line.ends_with('.') || line.ends_with('!') || line.ends_with('?') ||
           line.ends_with("\u2026");
}

bool are_credits(std::span<const std::string_view> lines) {
    return std::all_of(lines.begin(), lines.end(), starts_with_capital) &&
           std::none_of(lines.begin(), lines.end(), ends_sentence);
}

bool is_list_item(std::string_view line) {
    return line.starts_with("- ") || line.starts_with("* ") || line.starts_with("\xe2\x80\xa2");
}

// Chinese and Japanese, which have no spaces, lie from U+3000 to U+9FFF.
bool starts_unspaced(std::string_view line) {
    const auto byte = static_cast<uint8_t>(line.front());
    return byte >= 0xe3 && byte <= 0xe9;
}

size_t columns_of(std::string_view line) {
    return count_characters(line) * (starts_unspaced(line) ? 2 : 1);
}

// Lines with no blank one between them. A line was wrapped if it is nearly as long as the longest,
// and that is as long as editors make lines, or short lines plainly break within sentences.
void append_unwrapped(std::span<const std::string_view> lines, std::string& text) {
    size_t longest = 0;
    for (const std::string_view line : lines) longest = std::max(longest, columns_of(line));
    const auto runs_on = [](std::string_view line, std::string_view next) {
        return starts_in_lower_case(next) && line.find(' ') != std::string_view::npos;
    };
    const bool is_prose = (longest >= 50 && longest <= 132 && !are_credits(lines)) ||
                          (std::any_of(lines.begin(), lines.end(), ends_sentence) &&
                           std::adjacent_find(lines.begin(), lines.end(), runs_on) != lines.end());
    for (size_t i = 0; i < lines.size(); ++i) {
        text += lines[i];
        if (i + 1 == lines.size()) return;
        const std::string_view next = lines[i + 1];
        const size_t with_next_word =
            columns_of(lines[i]) + 1 + count_characters(next.substr(0, next.find(' ')));
        const bool is_wrapped = is_prose && !is_list_item(next) &&
                                (runs_on(lines[i], next) || 5 * with_next_word > 4 * longest);
        if (!is_wrapped || !starts_unspaced(next)) text += is_wrapped ? ' ' : '\n';
    }
}

}  // namespace

std::string unwrapped_paragraphs(std::string_view file) {
    std::string plain = replace_all(replace_all(file, "\xef\xbb\xbf", ""), "\r\n", "\n");
    std::replace(plain.begin(), plain.end(), '\r', '\n');
    std::replace(plain.begin(), plain.end(), '\t', ' ');
    std::vector<std::string_view> lines = split(trimmed(plain), '\n');
    for (std::string_view& line : lines) line = trimmed(line);
    std::string text;
    for (size_t first = 0; first < lines.size();) {
        size_t end = first;
        while (end < lines.size() && !lines[end].empty()) ++end;
        if (first > 0) text += '\n';
        append_unwrapped(std::span(lines).subspan(first, end - first), text);
        first = std::max(end, first + 1);
    }
    return text;
}

}  // namespace starwheel
