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

Result<Target> find_in_layer(Scene& scene, size_t index, std::string_view key) {
    Layer& layer = scene.layers[index];
    const Params params = layer.params();
    if (const Param* param = find_param(params, key)) return Target{index, *param};
    return Error{
        fmt::format("{} has no parameter {}", effect_names()[layer.kind.index], in_quotes(key)),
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
    const std::string newline = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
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

std::string assignment(const Param& param, const Literal& value) {
    return fmt::format("{} = {}", param.key, to_toml(value));
}

std::vector<std::string> missing_lines(const Table& table, const Params& params) {
    std::vector<std::string> lines;
    for (const Param& param : params) {
        if (table.find(param.key) != nullptr) continue;
        const std::string line = assignment(param, value_of(param));
        const std::string unit = param.unit.empty() ? "" : fmt::format("[{}] ", param.unit);
        lines.push_back(table.is_inline ? line
                                        : fmt::format("{:<26} # {}{}", line, unit, param.help));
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
    const Literal literal = literal_from_flag(target->param, value);
    if (auto failure = assign(target->param, literal)) return *failure;

    const auto document = parse_document(scene.source, scene.origin);
    const Table& table = target->layer ? document->layers[*target->layer] : document->top;
    std::string text = scene.source;
    if (const Entry* entry = table.find(target->param.key)) {
        const Span span = entry->value_span;
        text.replace(span.begin, span.end - span.begin, to_toml(literal));
    } else {
        append_to(table, !target->layer, {assignment(target->param, literal)}, text);
    }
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
    if (timing_of(scene).machine) {
        // Spelling these out would replace the classic's own.
        std::erase_if(params, [](const Param& param) {
            return param.key == "loop" || param.key == "size" || param.key == "fps";
        });
    }
    append_to(top, true, missing_lines(top, params), text);
    return text;
}

}  // namespace starwheel
