#include "scene/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "scene/scene.h"

namespace starwheel {
namespace {

std::string one_of(std::span<const std::string_view> names) {
    return fmt::format(R"("enum": ["{}"])", fmt::join(names, R"(", ")"));
}

// These all give the inside of an object.
std::string constant_schema(const Param& param) {
    const Constant value = value_of(param);
    const std::string range =
        fmt::format(R"("minimum": {}, "maximum": {})", param.range.least, param.range.most);
    if (!param.choices.empty()) return one_of(param.choices);
    if (std::holds_alternative<bool>(value)) return R"("type": "boolean")";
    if (std::holds_alternative<Seconds*>(param.field))
        return R"("type": ["number", "string"], )" + range;
    if (takes_whole_numbers(param)) return R"("type": "integer", )" + range;
    if (param.is_auto != nullptr)
        return R"("anyOf": [{"const": "auto"}, {"type": "number", )" + range + "}]";
    if (takes_numbers(param)) return R"("type": "number", )" + range;
    if (std::holds_alternative<Strings>(value)) {
        return fmt::format(
            R"("type": ["array", "string"], "items": {{"type": "string"}}, "minItems": {}, "maxItems": {})",
            param.range.least, param.range.most);
    }
    const bool has_notation = std::holds_alternative<FrameRate*>(param.field) ||
                              std::holds_alternative<Canvas*>(param.field);
    return has_notation ? R"("type": ["number", "string"])" : R"("type": "string")";
}

std::string param_schema(const Param& param) {
    const std::string help = param.unit.empty() ? std::string(param.help)
                                                : fmt::format("{} [{}]", param.help, param.unit);
    const std::string values =
        !can_move(param)
            ? constant_schema(param)
            : fmt::format(
                  R"("anyOf": [{{{}}}, {{"$ref": "#/definitions/keyframes"}}, {{"$ref": "#/definitions/wave"}}, {{"$ref": "#/definitions/audio"}}])",
                  constant_schema(param));
    return fmt::format(R"("description": {}, "default": {}, {})", in_quotes(help),
                       to_toml(value_of(param)), values);
}

std::string table_schema(const Params& params, const std::string& more) {
    std::string rows;
    for (const Param& param : params) {
        if (param.key != "effect")
            rows += fmt::format("\n  \"{}\": {{{}}},", param.key, param_schema(param));
    }
    return fmt::format(
        R"("type": "object", "additionalProperties": false, "properties": {{{}{}  {}}})", rows,
        '\n', more);
}

}  // namespace

std::string scene_schema() {
    std::vector<std::string> layers;
    for (size_t i = 0; i < effect_names().size(); ++i) {
        Layer layer;
        layer.effect = make_effect(i);
        layer.backdrop = layer.effect->is_backdrop();
        const std::string effect = fmt::format(R"("effect": {{"const": "{}"}})", effect_names()[i]);
        layers.push_back(fmt::format("\n{{{}{}}}",
                                     i == Choice().index ? "" : R"("required": ["effect"], )",
                                     table_schema(layer.params(), effect)));
    }
    const std::string layer_list =
        fmt::format(R"("layer": {{"type": "array", "maxItems": {}, "items": {{"anyOf": [{}]}}}})",
                    max_layers, fmt::join(layers, ","));
    return fmt::format(
        R"({{"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Starwheel scene",
"definitions": {{
  "time": {{"type": ["number", "string"], "description": "Seconds, or such as \"3 beats\" or \"40%\"."}},
  "keyframes": {{"type": "array", "minItems": 1, "maxItems": {}, "items": {{
    "type": "object", "additionalProperties": false, "required": ["at", "value"],
    "properties": {{"at": {{"$ref": "#/definitions/time"}}, "value": {{}}, "ease": {{{}}}}}}}}},
  "audio": {{"type": "object", "additionalProperties": false, "required": ["audio", "from", "to"],
    "properties": {{"audio": {{{}}}, "from": {{}}, "to": {{}},
      "attack": {{"$ref": "#/definitions/time"}}, "release": {{"$ref": "#/definitions/time"}}}}}},
  "wave": {{"type": "object", "additionalProperties": false, "required": ["wave", "from", "to"],
    "properties": {{"wave": {{{}}}, "from": {{}}, "to": {{}},
      "period": {{"$ref": "#/definitions/time"}}, "phase": {{"type": "number"}}}}}}}},
{}}}
)",
        max_keyframes, one_of(ease_names), one_of(sound_feature_names), one_of(wave_names),
        table_schema(Scene().params(), layer_list));
}

}  // namespace starwheel
