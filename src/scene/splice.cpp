#include "scene/splice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.h"
#include "scene/read.h"

namespace starwheel {
namespace {

// Also moves the places that come after it.
void apply_splice(const Splice& splice, std::string& text, SourceMap& map) {
    const size_t length = splice.span.end - splice.span.begin;
    text.replace(splice.span.begin, length, splice.text);
    const auto move = [&](Span& span) {
        const bool is_after = span.begin >= splice.span.end;
        if (is_after) span.begin += splice.text.size() - length;
        if (is_after || span.end > splice.span.begin) span.end += splice.text.size() - length;
    };
    const auto move_table = [&](Table& table) {
        move(table.span);
        for (Entry& entry : table.entries) {
            move(entry.key_span);
            move(entry.value_span);
        }
    };
    move(map.layer_entry);
    move_table(map.top);
    for (Table& layer : map.layers) move_table(layer);
}

// What parsing the changed text would refuse.
Failure check_splice(const Splice& splice, std::string_view text, std::string_view key) {
    const auto is_ascii = [](char byte) { return (byte & 0x80) == 0; };
    if (!std::all_of(splice.text.begin(), splice.text.end(), is_ascii) && !is_utf8(splice.text))
        return Error{fmt::format("the value of {} is not UTF-8 text", key)};
    const std::string_view before = text.substr(0, splice.span.begin);
    const std::string_view after = text.substr(splice.span.end);
    if (auto failure = check_scene_bytes(before.size() + splice.text.size() + after.size(), ""))
        return failure;
    const Failure failure =
        check_dots(fmt::format("{}{}{}", before.substr(start_of_line(before, before.size())),
                               splice.text, after.substr(0, after.find('\n'))),
                   "");
    return failure ? failure->at({}) : failure;
}

// The entry with its line, or in braces with its comma.
Span span_to_erase(const Table& table, const Entry& entry, std::string_view text) {
    Span span{entry.key_span.begin, entry.value_span.end};
    if (!table.is_inline) {
        span = {start_of_line(text, span.begin),
                std::min(text.find('\n', span.end), text.size() - 1) + 1};
    } else if (&entry != &table.entries.back()) {
        span.end = (&entry)[1].key_span.begin;
    } else if (&entry != &table.entries.front()) {
        span.begin = (&entry)[-1].value_span.end;
    }
    return span;
}

}  // namespace

Splice insertion_into(const Table& table, bool is_top, const Strings& lines,
                      std::string_view text) {
    if (lines.empty()) return {};
    const std::string newline = newline_of(text);
    const std::string block = fmt::format("{}", fmt::join(lines, table.is_inline ? ", " : newline));
    const auto at = [](size_t offset, std::string words) {
        return Splice{{offset, offset}, std::move(words)};
    };
    if (table.is_inline)
        return at(table.span.begin + 1, block + (table.entries.empty() ? "" : ", "));
    if (is_top && table.entries.empty()) return at(0, block + newline);
    const size_t last =
        table.entries.empty() ? table.span.begin : table.entries.back().value_span.end;
    return at(std::min(text.find_first_of("\r\n", last), text.size()), newline + block);
}

Failure splice_value(std::string& text, SourceMap& map, std::optional<size_t> layer,
                     std::string_view key, const std::optional<Literal>& value) {
    Table& table = map.table(layer);
    const Entry* const found = table.find(key);
    const auto entry = found != nullptr ? table.entries.begin() + (found - table.entries.data())
                                        : table.entries.end();
    if (!value) {
        if (found == nullptr) return std::nullopt;
        const Splice erasure{span_to_erase(table, *found, text), ""};
        if (auto failure = check_splice(erasure, text, key)) return failure;
        table.entries.erase(entry);
        apply_splice(erasure, text, map);
        return std::nullopt;
    }
    std::string written = to_toml(*value);
    if (std::holds_alternative<Keyframes>(*value))
        written = replace_all(written, "\n", newline_of(text));
    const Splice splice =
        found != nullptr
            ? Splice{found->value_span, written}
            : insertion_into(table, !layer, {fmt::format("{} = {}", key, written)}, text);
    if (auto failure = check_splice(splice, text, key)) return failure;
    apply_splice(splice, text, map);
    if (found != nullptr) {
        entry->value = *value;
        return std::nullopt;
    }
    const size_t key_at = splice.span.begin + splice.text.find(key);
    const size_t value_at = key_at + key.size() + std::string_view(" = ").size();
    table.entries.insert(table.is_inline ? table.entries.begin() : table.entries.end(),
                         {std::string(key),
                          std::string(key),
                          *value,
                          {key_at, key_at + key.size()},
                          {value_at, value_at + written.size()}});
    return std::nullopt;
}

}  // namespace starwheel
