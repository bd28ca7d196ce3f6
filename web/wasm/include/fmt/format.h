// As much of fmt as the core uses, at a fifteenth of its size. The native build checks each
// pattern.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace fmt {
namespace detail {

// What follows the colon: [<>][0][width or {}][.precision][fgx].
struct Spec {
    char align = 0;
    char fill = ' ';
    size_t width = 0;
    int precision = -1;
    char type = 0;
};

std::string shown(std::string_view text, const Spec& spec);
std::string shown(double number, const Spec& spec);

struct Argument {
    const void* value;
    std::string (*show)(const void* value, const Spec& spec);
};

template <class T>
std::string show(const void* pointer, const Spec& spec) {
    const T& value = *static_cast<const T*>(pointer);
    static_assert(!std::is_same_v<T, float>, "it would show a double's digits");
    if constexpr (std::is_same_v<T, bool>) {
        return shown(value ? "true" : "false", spec);
    } else if constexpr (std::is_same_v<T, char>) {
        return shown({&value, 1}, spec);
    } else if constexpr (std::is_arithmetic_v<T>) {
        return shown(static_cast<double>(value), spec);
    } else {
        return shown(value, spec);
    }
}

std::string format(const char* pattern, const Argument* arguments);

}  // namespace detail

template <class... T>
[[gnu::always_inline]] inline std::string format(const char* pattern, const T&... values) {
    const detail::Argument arguments[] = {{&values, detail::show<T>}...};
    return detail::format(pattern, arguments);
}

template <class T>
std::string to_string(const T& value) {
    return detail::show<T>(&value, {});
}

template <class Texts>
std::string join(const Texts& texts, std::string_view separator) {
    std::string joined;
    for (const auto& text : texts) joined.append(separator).append(text);
    return joined.erase(0, separator.size());
}

}  // namespace fmt
