// The input is a value in TOML, tried as each kind of curve under each kind of clock.
#include <fmt/format.h>

#include <cmath>

#include "require.h"
#include "scene/scene.h"
#include "scene/source_map.h"

namespace starwheel::fuzz {
namespace {

void sample(const Param& param, const TimeBase& time_base) {
    for (const double time_s : {0.0, time_base.loop_s / 3, time_base.loop_s, -4.0, 1e10}) {
        const Constant value = value_of(param, time_s);
        if (const auto* number = std::get_if<double>(&value)) {
            require(*number >= param.range.least && *number <= param.range.most,
                    "a curve stays in its range");
        }
        if (const auto* const* rate = std::get_if<Rate*>(&param.field)) {
            require(std::abs((*rate)->integral(0, time_s)) <=
                        (*rate)->fastest() * (std::abs(time_s) * 1.001 + 1e-3),
                    "a rate goes no farther than at its fastest");
        }
    }
}

}  // namespace

void try_input(std::string_view input) {
    const auto document = parse_source(fmt::format("value = {}", input), "");
    if (!accepted(document) || !document->top.entries.front().value) return;
    const Literal& literal = *document->top.entries.front().value;
    Layer layer;
    const Params params = layer.params();
    for (const TimeBase& time_base : {TimeBase{}, TimeBase{8, 0.5, false}, TimeBase{0.01, 0.01},
                                      TimeBase{86400, 60}, TimeBase{.has_tempo = true}}) {
        for (const char* key : {"speed", "count", "colors", "haze_color"}) {
            const Param& param = *find_param(params, key);
            if (assign(param, literal, time_base)) continue;
            sample(param, time_base);
            const std::string text = to_toml(literal);
            const SourceMap again = required(parse_source("value = " + text, ""), "it is TOML");
            require(to_toml(required(again.top.entries.front().value, "it reads back")) == text,
                    "it reads back the same");
        }
    }
}

}  // namespace starwheel::fuzz
