#include "cli/escape_controls.h"

#include <algorithm>

#include "base/text.h"

namespace starwheel {
namespace {

std::string_view opening_quotes(std::string_view text) {
    return text.substr(0, text.starts_with(std::string(3, text.front())) ? 3 : 1);
}

// The length of the comment, string or other text at the start.
size_t token_length(std::string_view text) {
    if (text.front() == '#') return text.find('\n');
    if (text.front() != '"' && text.front() != '\'') return text.find_first_of("#\"'");
    const std::string_view quotes = opening_quotes(text);
    size_t end = quotes.size();
    while (end < text.size() && !text.substr(end).starts_with(quotes))
        end += text.front() == '"' && text[end] == '\\' ? 2U : 1U;
    // A string in three quotes may end in quotes of its own.
    return quotes.size() == 3 ? text.find_first_not_of(text.front(), end) : end + 1;
}

// A string in single quotes has no escapes, so it becomes one in double quotes.
std::string as_basic_string(std::string_view literal) {
    const size_t quotes = opening_quotes(literal).size();
    std::string value =
        replace_all(literal.substr(quotes, literal.size() - 2 * quotes), "\r\n", "\n");
    if (value.starts_with('\n')) value.erase(0, 1);
    return in_quotes(value);
}

}  // namespace

std::string with_controls_escaped(std::string_view toml) {
    std::string escaped;
    while (!toml.empty()) {
        const std::string_view token = toml.substr(0, token_length(toml));
        const std::string safe = escape_c1_controls(token);
        escaped += token.front() == '\'' && safe != token ? as_basic_string(token) : safe;
        toml.remove_prefix(token.size());
    }
    return escaped;
}

}  // namespace starwheel
