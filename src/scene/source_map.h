#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/param.h"

// A scene file's keys and values with their places in the text.
namespace starwheel {

// In bytes of the text.
struct Span {
    size_t begin = 0;
    size_t end = 0;
};

struct Entry {
    std::string key;        // As it is written.
    std::string name;       // Its `canonical_name`.
    Result<Literal> value;  // A failure has no message if no parameter takes such TOML.
    Span key_span;
    Span value_span;
};

struct Table {
    std::vector<Entry> entries;  // In the order of the text.
    Span span;                   // Its header, or its braces.
    bool is_inline = false;

    [[nodiscard]] const Entry* find(std::string_view name) const;
};

struct SourceMap {
    Table top;  // Has "layer" only if that holds no tables.
    std::vector<Table> layers;
    Span layer_entry = {};  // From the key to the last bracket, if the layers are in braces.

    // A layer's, or else the top.
    Table& table(std::optional<size_t> layer) { return layer ? layers[*layer] : top; }
    [[nodiscard]] const Table& table(std::optional<size_t> layer) const {
        return layer ? layers[*layer] : top;
    }
};

// toml++ limits nested values but not dotted keys, and recurses once for each dot in a line.
Failure check_dots(std::string_view text, const std::string& origin);

// The text has no byte-order mark.
Result<SourceMap> parse_source(std::string_view text, const std::string& origin);

bool is_utf8(std::string_view text);

inline size_t start_of_line(std::string_view text, size_t at) {
    return at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
}

// The line ending that the text uses.
inline const char* newline_of(std::string_view text) {
    return text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
}

SourceLocation place_in(std::string_view text, size_t offset, const std::string& origin);

}  // namespace starwheel
