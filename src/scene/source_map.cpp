#include "scene/source_map.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "scene/toml_hints.h"
#include "scene/toml_values.h"

namespace starwheel {
namespace {

// toml++ counts lines and code points; splicing needs bytes.
class Offsets {
public:
    explicit Offsets(std::string_view text) : size_(text.size()) {
        for (size_t at = 0; at < text.size(); ++at) {
            if (starts_character(text[at])) code_points_.push_back(at);
            if (text[at] == '\n') lines_.push_back(code_points_.size());
        }
    }

    [[nodiscard]] size_t of(toml::source_position position) const {
        if (position.line == 0 || position.line > lines_.size()) return size_;
        const size_t index = lines_[position.line - 1] + position.column - 1;
        return index < code_points_.size() ? code_points_[index] : size_;
    }
    [[nodiscard]] Span of(const toml::source_region& region) const {
        return {of(region.begin), of(region.end)};
    }

private:
    size_t size_;
    std::vector<size_t> code_points_;
    std::vector<size_t> lines_ = {0};
};

Table table_of(const toml::table& source, const Offsets& offsets) {
    Table table{{}, offsets.of(source.source()), source.is_inline()};
    for (const auto& [key, node] : source) {
        table.entries.push_back({std::string(key.str()), canonical_name(key.str()),
                                 literal_of(node), offsets.of(key.source()),
                                 offsets.of(node.source())});
    }
    std::sort(table.entries.begin(), table.entries.end(),
              [](const Entry& a, const Entry& b) { return a.key_span.begin < b.key_span.begin; });
    return table;
}

}  // namespace

const Entry* Table::find(std::string_view name) const {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.name == name; });
    return found == entries.end() ? nullptr : &*found;
}

SourceLocation place_in(std::string_view text, size_t offset, const std::string& origin) {
    const std::string_view before = text.substr(0, offset);
    const size_t line_start = before.rfind('\n') + 1;
    const std::string_view line = text.substr(line_start);
    const std::string_view lead = before.substr(line_start);
    return {origin, 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n')),
            1 + static_cast<int>(count_characters(lead)),
            std::string(line.substr(0, line.find_first_of("\r\n")))};
}

bool is_utf8(std::string_view text) {
    return toml::parse("text = " + in_quotes(text)).succeeded();
}

Failure check_dots(std::string_view text, const std::string& origin) {
    constexpr ptrdiff_t most_dots = 1000;
    for (const std::string_view line : split(text, '\n')) {
        if (std::count(line.begin(), line.end(), '.') <= most_dots) continue;
        return Error{fmt::format("a line has at most {} dots", most_dots), "",
                     place_in(text, static_cast<size_t>(line.data() - text.data()), origin)};
    }
    return std::nullopt;
}

Result<SourceMap> parse_source(std::string_view text, const std::string& origin) {
    if (auto failure = check_dots(text, origin)) return *failure;
    const toml::parse_result parsed = toml::parse(text);
    const Offsets offsets(text);
    if (!parsed) {
        const SourceLocation place =
            place_in(text, offsets.of(parsed.error().source().begin), origin);
        const std::string_view fault = parsed.error().description();
        return Error{fmt::format("this is not valid TOML ({})", fault),
                     hint_for(text, place.excerpt, fault), place};
    }
    SourceMap map{table_of(parsed.table(), offsets), {}};
    const Entry* const entry = map.top.find("layer");
    if (entry == nullptr) return map;

    const toml::node& layers = *parsed.table().get(entry->key);
    const std::string_view written = text.substr(entry->value_span.begin);
    if (layers.is_table() && (written.starts_with('[') || written.starts_with('{'))) {
        map.layers.push_back(table_of(*layers.as_table(), offsets));
    } else if (layers.is_array_of_tables()) {
        for (const toml::node& layer : *layers.as_array()) {
            map.layers.push_back(table_of(*layer.as_table(), offsets));
        }
    } else {
        return map;
    }
    map.layer_entry = {entry->key_span.begin, entry->value_span.end};
    std::vector<Entry>& entries = map.top.entries;
    entries.erase(entries.begin() + (entry - entries.data()));
    return map;
}

}  // namespace starwheel
