#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "host.h"

// NaN unless the whole text is a decimal number. strtod would bring 128-bit arithmetic with it.
double FROM_PAGE(read_decimal)(const char* text, ptrdiff_t length);

// Both callers want the whole of their text to be the number.
std::from_chars_result std::from_chars(const char* first, const char* last, double& value) {
    const double number = read_decimal(first, last - first);
    if (std::isnan(number)) return {first, errc::invalid_argument};
    if (std::isinf(number)) return {last, errc::result_out_of_range};
    value = number;
    return {last, errc{}};
}

// Only toml++'s messages use it.
std::to_chars_result std::to_chars(char* first, char* last, double value, chars_format /*format*/,
                                   int /*precision*/) {
    const std::string text = fmt::format("{}", value);
    return {first + text.copy(first, static_cast<size_t>(last - first)), errc{}};
}
