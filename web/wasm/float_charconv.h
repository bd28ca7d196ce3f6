// The floating-point functions of <charconv> that toml++ calls, which Emscripten 3.1's library
// lacks.
#pragma once

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <charconv>

namespace std {  // NOLINT(cert-dcl58-cpp): these are the standard's own.

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
    const auto [end, error] = fast_float::from_chars(first, last, value);
    return {end, error == errc{} && __builtin_isinf(value) ? errc::result_out_of_range : error};
}

// Only messages use it.
inline to_chars_result to_chars(char* first, char* last, double value, chars_format /*format*/ = {},
                                int /*precision*/ = 0) {
    return {fmt::format_to_n(first, static_cast<size_t>(last - first), "{}", value).out, errc{}};
}

}  // namespace std
