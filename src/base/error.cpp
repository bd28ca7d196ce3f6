#include "base/error.h"

#include <fmt/format.h>

#include "base/text.h"

namespace starwheel {
namespace {

// A huge value loses its middle, so that the words round it can still be found.
std::string readable(std::string_view text) {
    constexpr size_t kept = 400;
    if (text.size() <= 3 * kept) return printable(text);
    const auto cut = [&](size_t at) {
        while (at > 0 && !starts_character(text[at])) --at;
        return at;
    };
    return printable(text.substr(0, cut(kept))) + "..." +
           printable(text.substr(cut(text.size() - kept)));
}

}  // namespace

std::string describe(const Error& error) {
    constexpr size_t longest_excerpt = 160;
    const SourceLocation& place = error.place;
    std::string text;
    if (place.line > 0) {
        text = fmt::format("{}:{}:{}: ", readable(place.origin), place.line, place.column);
    } else if (!place.origin.empty()) {
        text = readable(place.origin) + ": ";
    }
    text += "error: " + readable(error.message);
    if (!error.hint.empty()) text += "; " + readable(error.hint);
    if (!place.excerpt.empty() && place.excerpt.size() <= longest_excerpt) {
        text += fmt::format("\n{:>5} | {}\n      | {:>{}}", place.line, printable(place.excerpt),
                            "^", place.column);
    }
    return text;
}

}  // namespace starwheel
