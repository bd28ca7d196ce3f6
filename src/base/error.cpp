#include "base/error.h"

#include <fmt/format.h>

#include "base/text.h"

namespace starwheel {

std::string describe(const Error& error) {
    constexpr size_t longest_excerpt = 160;
    const Place& place = error.place;
    std::string text;
    if (place.line > 0) {
        text = fmt::format("{}:{}:{}: ", printable(place.origin), place.line, place.column);
    } else if (!place.origin.empty()) {
        text = printable(place.origin) + ": ";
    }
    text += "error: " + printable(error.message);
    if (!error.hint.empty()) text += "; " + printable(error.hint);
    if (!place.excerpt.empty() && place.excerpt.size() <= longest_excerpt) {
        text += fmt::format("\n{:>5} | {}\n      | {:>{}}", place.line, printable(place.excerpt),
                            "^", place.column);
    }
    return text;
}

}  // namespace starwheel
