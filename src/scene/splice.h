#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scene/source_map.h"

// Changes to a scene's text that keep its source map true without parsing the text again.
namespace starwheel {

// Replaces a range of the text's bytes.
struct Splice {
    Span span;
    std::string text;
};

// Adds `key = value` lines after the last key of a table, or in braces before the first.
Splice insertion_into(const Table& table, bool is_top, const Strings& lines, std::string_view text);

// Sets a key of a layer or of the top, or without a value removes it. It changes nothing if the
// text could then not be parsed. The key and the value are not checked against the parameter table.
Failure splice_value(std::string& text, SourceMap& map, std::optional<size_t> layer,
                     std::string_view key, const std::optional<Literal>& value);

}  // namespace starwheel
