#include "scene/toml_hints.h"

#include "base/param.h"
#include "base/text.h"

namespace starwheel {
namespace {

struct HintRule {
    std::string_view words;
    const char* hint;
};

constexpr const char* utf8_hint = "save the scene as UTF-8 text";
constexpr const char* quotes_hint = "use straight quotes";
constexpr const char* minus_hint = "use a plain minus sign, -";

constexpr HintRule clues_in_faults[] = {
    {"utf-8", utf8_hint},
    {"after '\\r'", "save the scene with LF or CRLF line endings"},
    {"escape sequence", backslash_hint},
    {"unicode scalar", backslash_hint},
    {"redefine existing table 'layer'", "start each layer with the line [[layer]]"},
};

constexpr HintRule clues_in_lines[] = {
    {"\u00a0", "replace the non-breaking space with a plain one"},
    {"“", quotes_hint},
    {"”", quotes_hint},
    {"‘", quotes_hint},
    {"«", quotes_hint},
    {"−", minus_hint},
    {"–", minus_hint},
    {"```", "leave out the lines of backticks"},
};

bool has_decimal_comma(std::string_view value) {
    for (size_t at = 1; at + 1 < value.size(); ++at) {
        if (value[at] == ',' && parse_number(value.substr(at - 1, 1)) &&
            parse_number(value.substr(at + 1, 1)))
            return true;
    }
    return false;
}

}  // namespace

const char* hint_for(std::string_view text, std::string_view line, std::string_view fault) {
    constexpr size_t none = std::string_view::npos;
    if (text.find('\0') != none) return utf8_hint;
    for (const HintRule& rule : clues_in_faults) {
        if (fault.find(rule.words) != none) return rule.hint;
    }
    line = line.substr(0, line.find(" # "));
    for (const HintRule& rule : clues_in_lines) {
        if (line.find(rule.words) != none) return rule.hint;
    }
    const size_t equals = line.find('=');
    const std::string_view value = equals == none ? "" : trimmed(line.substr(equals + 1));
    if (value.empty()) return "";
    if (has_decimal_comma(value)) return "use a decimal point and no thousands separator";
    // A key that is set twice has a sound value.
    if (fault.find("redefine") != none) return "";
    if (parse_number(value)) return "write a number such as 7 or 0.5";
    if (const std::string word = lower_case(value); word == "true" || word == "false")
        return "write true and false in lower case";
    if (parse_seconds(value)) return R"(a time such as "1:30" or "90s" goes in quotes)";
    if (fault.find("unescaped control") != none) return "close the quotes on the same line";
    return value.find_first_of("\"'{") == none ? "text and colours go in quotes" : "";
}

}  // namespace starwheel
