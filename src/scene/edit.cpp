#include "scene/edit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "effects/kinds.h"
#include "scene/read.h"
#include "scene/shared_camera.h"
#include "scene/splice.h"

namespace starwheel {
namespace {

Result<SceneParam> find_in_layer(Scene& scene, size_t index, std::string_view key) {
    Layer& layer = scene.layers[index];
    const Params params = layer.params();
    if (const Param* param = find_param(params, key)) return SceneParam{index, *param};
    return Error{fmt::format("{} has no parameter {}", layer.effect_name(), in_quotes(key)),
                 suggest(key, keys_of(params))};
}

// Of the layers that have a key, those that a bare key most likely means.
std::vector<SceneParam> likeliest_targets(const Scene& scene, std::vector<SceneParam> targets) {
    const auto prefer = [&](const auto& is_preferred) {
        if (std::any_of(targets.begin(), targets.end(), is_preferred))
            std::erase_if(targets, [&](const SceneParam& target) { return !is_preferred(target); });
    };
    const auto is_written = [&](const SceneParam& target) {
        return scene.source_map.table(target.layer).find(target.param.key) != nullptr;
    };
    const auto is_primary = [&](const SceneParam& target) {
        return !is_secondary_key(scene.layers[*target.layer].kind.index, target.param.key);
    };
    prefer([&](const SceneParam& target) { return is_written(target) || is_primary(target); });
    for (const std::string_view name : {"main", "stars"}) {
        prefer([&](const SceneParam& target) {
            return canonical_name(scene.layers[*target.layer].name) == name;
        });
    }
    prefer(is_written);
    prefer(is_primary);
    return targets;
}

Result<SceneParam> find_bare_key(Scene& scene, std::string_view key) {
    const Params top = scene.params();
    if (const Param* param = find_param(top, key)) return SceneParam{std::nullopt, *param};
    std::vector<SceneParam> targets;
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const Params params = scene.layers[i].params();
        const Param* const param = find_param(params, key);
        if (param == nullptr || is_shared_key(scene.layers[i], key)) continue;
        targets.push_back({i, *param});
    }
    if (const auto likeliest = likeliest_targets(scene, targets); likeliest.size() == 1)
        return likeliest.front();
    if (targets.empty()) {
        std::vector<std::string_view> known = keys_of(top);
        for (Layer& layer : scene.layers) {
            for (const std::string_view name : keys_of(layer.params())) {
                if (std::find(known.begin(), known.end(), name) == known.end())
                    known.push_back(name);
            }
        }
        return Error{fmt::format("{} has no parameter {}", scene.origin, in_quotes(key)),
                     suggest(key, known)};
    }
    std::vector<std::string> paths;
    paths.reserve(targets.size());
    for (const SceneParam& target : targets)
        paths.push_back(fmt::format("{}.{}", layer_label(scene, *target.layer), target.param.key));
    return Error{fmt::format("several layers have {}", in_quotes(key)),
                 fmt::format("choose from: {}", fmt::join(paths, ", "))};
}

// No other value depends on an animatable one, except that a rising text has no loop by default.
// The scene's list of what moves stays true.
bool changes_one_field(const Scene& scene, const SceneParam& target, const Literal& value) {
    if (target.param.key == "rise" && !scene.sets_loop) return false;
    const Entry* const entry = scene.source_map.table(target.layer).find(target.param.key);
    return can_move(target.param) && std::holds_alternative<Constant>(value) &&
           (entry == nullptr || std::holds_alternative<Constant>(*entry->value));
}

// Whether a length of time, such as 90 or "1:30", is more than 0.
bool is_above_zero(const Literal& value) {
    const auto* const constant = std::get_if<Constant>(&value);
    if (const auto* const number = std::get_if<double>(constant)) return *number > 0;
    const auto* const text = std::get_if<std::string>(constant);
    if (text == nullptr) return false;
    const auto seconds = parse_seconds(*text);
    return seconds && *seconds > 0;
}

// About 120 a minute.
double usual_beats(const TimeBase& time_base) {
    return std::clamp(std::round(2 * time_base.loop_s), 1.0, 1024.0);
}

// Whether its beats stand in for a sound, and so must go on when a loop replaces its tempo.
bool needs_usual_beats(const Scene& scene) {
    return scene.follows_sound && scene.time_base.has_tempo &&
           (scene.bpm > 0 || static_cast<double>(scene.beats) == usual_beats(scene.time_base));
}

std::vector<std::string> missing_lines(const Table& table, const Params& params) {
    std::vector<std::string> lines;
    for (const Param& param : params) {
        if (table.find(param.key) != nullptr) continue;
        const std::string line = fmt::format("{} = {}", param.key, to_toml(value_of(param)));
        const std::string unit = param.unit.empty() ? "" : fmt::format("[{}] ", param.unit);
        lines.push_back(table.is_inline ? line
                                        : fmt::format("{:<26} # {}{}", line, unit, param.help));
    }
    return lines;
}

}  // namespace

Result<SceneParam> find_scene_param(Scene& scene, std::string_view path) {
    const size_t dot = path.rfind('.');
    if (dot == std::string_view::npos) return find_bare_key(scene, path);
    const auto layer = find_layer(scene, trimmed(path.substr(0, dot)));
    if (!layer) return layer.error();
    return find_in_layer(scene, *layer, path.substr(dot + 1));
}

Result<Literal> literal_from_flag(const Param& param, std::string_view text) {
    // It would otherwise be reported as a fault of the scene's file.
    if (!is_utf8(text)) return Error{fmt::format("the value of {} is not UTF-8 text", param.key)};
    if (std::holds_alternative<std::string*>(param.field) ||
        text.find('{') == std::string_view::npos)
        return Literal(constant_from_flag(param, text));
    if (!can_move(param)) return cannot_animate(param);
    const auto map = parse_source(fmt::format("value = {}", text), "");
    if (!map) return Error{map.error().message, R"(a wave is {wave = "sine", from = 0, to = 1})"};
    const Result<Literal>& value = map->top.find("value")->value;
    if (value || !value.error().message.empty()) return value;
    return Error{fmt::format("{} takes {}", param.key, accepted_values(param))};
}

Result<Scene> with_value(const Scene& scene, std::optional<size_t> layer, std::string_view key,
                         const std::optional<Literal>& value) {
    std::string text = scene.source;
    SourceMap map = scene.source_map;
    Failure failure = splice_value(text, map, layer, key, value);
    const auto remove = [&](std::string_view other) {
        if (!failure) failure = splice_value(text, map, std::nullopt, other, std::nullopt);
    };
    const auto* const number =
        value ? std::get_if<double>(std::get_if<Constant>(&*value)) : nullptr;
    // Text can only be "auto".
    if (!layer && key == "bpm" && value && (number == nullptr || *number > 0)) remove("loop");
    // Of a loop and a duration, the one that is set last counts.
    if (!layer && value && (key == "loop" || key == "duration") && is_above_zero(*value)) {
        if (key == "loop") remove("duration");
        if (key == "duration" && !failure && scene.loop.count > 0 && scene.bpm == 0)
            failure = splice_value(text, map, std::nullopt, "loop", Literal(Constant(0.0)));
    }
    if (!layer && key == "loop" && value && scene.bpm > 0) {
        remove("bpm");
        remove("beats");
    }
    // A file's words would hide the new ones.
    if (layer && key == "text" && value && !failure)
        failure = splice_value(text, map, layer, "text_file", std::nullopt);
    // The layers that share a renamed layer's camera go on sharing it.
    for (size_t i = 0; layer && key == "name" && i < scene.layers.size(); ++i) {
        if (!failure && i != *layer && camera_owner(scene, i) == *layer)
            failure = splice_value(text, map, i, "camera", value);
    }
    if (failure) return *failure;
    auto changed = read_scene(std::move(text), std::move(map), scene.origin);
    if (!changed || layer || key != "loop" || !needs_usual_beats(scene)) return changed;
    return with_value(*changed, std::nullopt, "beats", Constant(usual_beats(changed->time_base)));
}

Failure set_value(Scene& scene, const SceneParam& target, const std::optional<Literal>& value) {
    const Param& param = target.param;
    if (value && changes_one_field(scene, target, *value)) {
        const Constant before = value_of(param);
        if (auto failure = assign(param, *value)) return failure;
        Failure failure =
            splice_value(scene.source, scene.source_map, target.layer, param.key, value);
        if (failure) assign(param, before);
        share_cameras(scene);
        return failure;
    }
    auto changed = with_value(scene, target.layer, param.key, value);
    if (auto failure = changed ? check_layers(*changed) : changed.error()) return failure;
    scene = std::move(*changed);
    return std::nullopt;
}

Result<Scene> with_only_layer(const Scene& scene, std::string_view label) {
    const auto kept = find_layer(scene, label);
    if (!kept) return kept.error();
    std::string text = scene.source;
    SourceMap map = scene.source_map;
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const auto hidden = i == *kept ? std::nullopt : std::optional<Literal>(Constant(true));
        if (auto failure = splice_value(text, map, i, "hidden", hidden)) return *failure;
    }
    return read_scene(std::move(text), std::move(map), scene.origin);
}

Result<std::string> source_with_all_keys(Scene scene) {
    std::string text = scene.source;
    const auto complete = [&](const Table& table, bool is_top, const Params& params) {
        const Splice insertion = insertion_into(table, is_top, missing_lines(table, params), text);
        text.insert(insertion.span.begin, insertion.text);
    };
    // An insertion moves what follows it, so the last layer is done first.
    for (size_t i = scene.layers.size(); i-- > 0;)
        complete(scene.source_map.layers[i], false, scene.layers[i].params());
    Params params = scene.params();
    if (scene.classic() != nullptr) {
        // Spelling these out would replace the classic's own.
        std::erase_if(params, [](const Param& param) {
            return param.key == "loop" || param.key == "size" || param.key == "fps";
        });
    }
    std::erase_if(params, [&](const Param& param) {
        return param.key == (scene.bpm > 0 ? "loop" : "beats");
    });
    // The top's last key may come after layers in braces, which have just grown.
    const auto map = parse_source(text, scene.origin);
    if (!map) return map.error();
    complete(map->top, true, params);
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
