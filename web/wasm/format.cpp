#include <fmt/format.h>

#include <algorithm>

#include "host.h"

// Returns the length, which is at most `room`.
size_t FROM_PAGE(write_number)(double number, int precision, char type, char* out, size_t room);

namespace fmt::detail {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

size_t read_count(const char*& at) {
    size_t count = 0;
    while (is_digit(*at)) count = 10 * count + static_cast<size_t>(*at++ - '0');
    return count;
}

// fmt measures text in code points.
bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

std::string padded(std::string text, const Spec& spec, char usual_align) {
    const auto length =
        static_cast<size_t>(std::count_if(text.begin(), text.end(), starts_character));
    const bool is_left = (spec.align != 0 ? spec.align : usual_align) == '<';
    return text.insert(is_left ? text.size() : 0, std::max(spec.width, length) - length, spec.fill);
}

Spec read_spec(const char*& at, const Argument*& next) {
    Spec spec;
    if (*at == '<' || *at == '>') spec.align = *at++;
    if (*at == '0') spec.fill = *at++;
    if (*at == '{') {
        const std::string width = next->show(next->value, {});
        const char* digits = width.c_str();
        spec.width = read_count(digits);
        ++next;
        at += 2;
    } else {
        spec.width = read_count(at);
    }
    if (*at == '.') spec.precision = static_cast<int>(read_count(++at));
    if (*at != '}') spec.type = *at++;
    return spec;
}

}  // namespace

std::string shown(std::string_view text, const Spec& spec) {
    size_t end = 0;
    for (int kept = 0; end < text.size(); ++end) {
        if (starts_character(text[end]) && kept++ == spec.precision) break;
    }
    return padded({text.data(), end}, spec, '<');
}

std::string shown(double number, const Spec& spec) {
    char text[48];
    return padded({text, write_number(number, spec.precision, spec.type, text, sizeof text)}, spec,
                  '>');
}

std::string format(const char* pattern, const Argument* arguments) {
    std::string out;
    const Argument* next = arguments;
    for (const char* at = pattern; *at != 0; ++at) {
        if (*at != '{' || at[1] == '{') {
            out += *at;
            if (*at == '{' || *at == '}') ++at;
            continue;
        }
        const Argument& argument = is_digit(*++at) ? arguments[read_count(at)] : *next++;
        out += argument.show(argument.value, *at == ':' ? read_spec(++at, next) : Spec{});
    }
    return out;
}

}  // namespace fmt::detail

// The linker sends std::to_string(size_t) here, since the library's brings all of printf with it.
std::string size_to_string(size_t size) __asm__("__wrap__ZNSt3__29to_stringEm");
std::string size_to_string(size_t size) {
    return fmt::to_string(size);
}
