#include "scene/edit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "scene/document.h"
#include "scene/read.h"
#include "scene/timing.h"

namespace starwheel {
namespace {

// A parameter of the scene itself, or of one layer.
struct Target {
    std::optional<size_t> layer;
    Param param;
};

Result<Target> find_in_layer(Scene& scene, size_t index, std::string_view key) {
    Layer& layer = scene.layers[index];
    const Params params = layer.params();
    if (const Param* param = find_param(params, key)) return Target{index, *param};
    return Error{fmt::format("{} has no parameter {}", layer.effect_name(), in_quotes(key)),
                 suggest(key, keys_of(params))};
}

Result<Target> find_bare_key(Scene& scene, std::string_view key) {
    const Params top = scene.params();
    if (const Param* param = find_param(top, key)) return Target{std::nullopt, *param};
    std::vector<Target> targets;
    std::vector<std::string> paths;
    std::vector<std::string_view> known = keys_of(top);
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        for (const std::string_view name : keys_of(scene.layers[i].params())) {
            if (std::find(known.begin(), known.end(), name) == known.end()) known.push_back(name);
        }
        auto target = find_in_layer(scene, i, key);
        if (!target) continue;
        if (canonical_name(scene.layers[i].name) == "main") return target;
        targets.push_back(*target);
        paths.push_back(fmt::format("{}.{}", layer_label(scene, i), target->param.key));
    }
    if (targets.size() == 1) return targets.front();
    if (targets.empty()) {
        return Error{fmt::format("{} has no parameter {}", scene.origin, in_quotes(key)),
                     suggest(key, known)};
    }
    return Error{fmt::format("several layers have {}", in_quotes(key)),
                 fmt::format("choose from: {}", fmt::join(paths, ", "))};
}

Result<Target> find_target(Scene& scene, std::string_view path) {
    const size_t dot = path.rfind('.');
    if (dot == std::string_view::npos) return find_bare_key(scene, path);
    const auto layer = find_layer(scene, trimmed(path.substr(0, dot)));
    if (!layer) return layer.error();
    return find_in_layer(scene, *layer, path.substr(dot + 1));
}

// Adds lines after the last key of a table of the document that `text` was parsed into.
void append_to(const Table& table, bool is_top, const std::vector<std::string>& lines,
               std::string& text) {
    const std::string newline = newline_of(text);
    const std::string block = fmt::format("{}", fmt::join(lines, table.is_inline ? ", " : newline));
    if (lines.empty()) return;
    if (table.is_inline) {
        text.insert(table.span.begin + 1, block + (table.entries.empty() ? "" : ", "));
    } else if (is_top && table.entries.empty()) {
        text.insert(0, block + newline);
    } else {
        const size_t last =
            table.entries.empty() ? table.span.begin : table.entries.back().value_span.end;
        text.insert(std::min(text.find_first_of("\r\n", last), text.size()), newline + block);
    }
}

std::string assignment(const Param& param, const Constant& value) {
    return fmt::format("{} = {}", param.key, to_toml(value));
}

// With its line, or in braces with its comma.
void erase_entry(const Table& table, const Entry& entry, std::string& text) {
    size_t begin = entry.key_span.begin;
    size_t end = entry.value_span.end;
    if (!table.is_inline) {
        begin = start_of_line(text, begin);
        end = std::min(text.find('\n', end), text.size() - 1) + 1;
    } else if (&entry != &table.entries.back()) {
        end = (&entry)[1].key_span.begin;
    } else if (&entry != &table.entries.front()) {
        begin = (&entry)[-1].value_span.end;
    }
    text.erase(begin, end - begin);
}

const Table& table_of(const Document& document, std::optional<size_t> layer) {
    return layer ? document.layers[*layer] : document.top;
}

// The document still holds for the text before that table.
void splice(const Document& document, std::string& text, std::optional<size_t> layer,
            std::string_view key, const std::optional<Literal>& value) {
    const Table& table = table_of(document, layer);
    const Entry* const entry = table.find(key);
    if (!value) {
        if (entry != nullptr) erase_entry(table, *entry, text);
        return;
    }
    const std::string written = replace_all(to_toml(*value), "\n", newline_of(text));
    if (entry != nullptr) {
        text.replace(entry->value_span.begin, entry->value_span.end - entry->value_span.begin,
                     written);
    } else {
        append_to(table, !layer, {fmt::format("{} = {}", key, written)}, text);
    }
}

void splice(std::string& text, std::optional<size_t> layer, std::string_view key,
            const std::optional<Literal>& value) {
    splice(*parse_document(text, ""), text, layer, key, value);
}

// Keyframes and waves are written as in a file.
Result<Literal> literal_from_flag(const Param& param, std::string_view text) {
    // It would otherwise be reported as a fault of the scene's file.
    if (!is_utf8(text)) return Error{fmt::format("the value of {} is not UTF-8 text", param.key)};
    if (std::holds_alternative<std::string*>(param.field) ||
        text.find('{') == std::string_view::npos)
        return Literal(constant_from_flag(param, text));
    if (!can_move(param)) return cannot_animate(param);
    const auto document = parse_document(fmt::format("value = {}", text), "");
    if (!document)
        return Error{document.error().message, R"(a wave is {wave = "sine", from = 0, to = 1})"};
    const Result<Literal>& value = document->top.find("value")->value;
    if (value || !value.error().message.empty()) return value;
    return Error{fmt::format("{} takes {}", param.key, accepted_values(param))};
}

std::vector<std::string> missing_lines(const Table& table, const Params& params) {
    std::vector<std::string> lines;
    for (const Param& param : params) {
        if (table.find(param.key) != nullptr) continue;
        const std::string line = assignment(param, value_of(param));
        const std::string unit = param.unit.empty() ? "" : fmt::format("[{}] ", param.unit);
        lines.push_back(
            table.is_inline ? line : fmt::format("{:<26} # {}{}", line, unit, param.help.text));
    }
    return lines;
}

}  // namespace

Result<Scene> with_override(const Scene& scene, std::string_view path, std::string_view value) {
    // Copies of a scene share their effects, so the value is tried on a fresh one.
    auto scratch = read_scene(scene.source, scene.origin);
    if (!scratch) return scratch;
    const auto target = find_target(*scratch, path);
    if (!target) return target.error();
    const auto literal = literal_from_flag(target->param, value);
    if (!literal) return literal.error();
    if (auto failure = assign(target->param, *literal, scene.time_base)) return *failure;
    return with_value(scene, target->layer, target->param.key, *literal);
}

Result<Scene> with_value(const Scene& scene, std::optional<size_t> layer, std::string_view key,
                         const std::optional<Literal>& value) {
    std::string text = scene.source;
    splice(text, layer, key, value);
    const auto* const number =
        value ? std::get_if<double>(std::get_if<Constant>(&*value)) : nullptr;
    if (!layer && key == "bpm" && number != nullptr && *number > 0) splice(text, {}, "loop", {});
    if (!layer && key == "loop" && value && scene.bpm > 0) {
        splice(text, {}, "bpm", {});
        splice(text, {}, "beats", {});
    }
    return read_scene(std::move(text), scene.origin);
}

Result<Scene> with_only_layer(const Scene& scene, std::string_view label) {
    const auto kept = find_layer(scene, label);
    if (!kept) return kept.error();
    std::string text = scene.source;
    const Document document = *parse_document(text, "");
    for (size_t i = scene.layers.size(); i-- > 0;)
        splice(document, text, i, "hidden",
               i == *kept ? std::nullopt : std::optional<Literal>(Constant(true)));
    return read_scene(std::move(text), scene.origin);
}

Result<std::string> source_with_all_keys(const Scene& scene) {
    auto values = read_scene(scene.source, scene.origin);
    if (!values) return values.error();
    std::string text = scene.source;
    // Each insertion moves what follows it, so the places are found again every time.
    for (size_t i = 0; i < values->layers.size(); ++i) {
        const Table table = parse_document(text, scene.origin)->layers[i];
        append_to(table, false, missing_lines(table, values->layers[i].params()), text);
    }
    const Table top = parse_document(text, scene.origin)->top;
    Params params = values->params();
    if (scene.classic() != nullptr) {
        // Spelling these out would replace the classic's own.
        std::erase_if(params, [](const Param& param) {
            return param.key == "loop" || param.key == "size" || param.key == "fps";
        });
    }
    std::erase_if(params, [&](const Param& param) {
        return param.key == (scene.bpm > 0 ? "loop" : "beats");
    });
    append_to(top, true, missing_lines(top, params), text);
    return text;
}

Result<size_t> find_layer(const Scene& scene, std::string_view label) {
    std::vector<std::string> labels;
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        labels.push_back(layer_label(scene, i));
        if (canonical_name(labels[i]) == canonical_name(label) || std::to_string(i + 1) == label)
            return i;
    }
    const std::vector<std::string_view> names(labels.begin(), labels.end());
    return Error{fmt::format("{} has no layer {}", scene.origin, in_quotes(label)),
                 parse_number(label) ? fmt::format("it has {}, counted from 1", labels.size())
                                     : suggest(label, names)};
}

}  // namespace starwheel
