#include "base/param.h"
#include "require.h"

void starwheel::fuzz::try_input(std::string_view input) {
    if (const auto color = parse_color(input); accepted(color))
        require(*parse_color(to_string(*color)) == *color, "a colour reads back");
    if (const auto channels = parse_channels(input); accepted(channels)) {
        const Color white{255, 255, 255};
        require(parse_channels(to_string(*channels))->of(white) == channels->of(white),
                "channels read back");
    }
    Curve<Colors> list = Colors{};
    const Param param{.key = "colors", .field = &list, .range = {1, 64}, .help = ""};
    if (assign(param, constant_from_flag(param, input))) return;
    const Colors first = list.at(0);
    require(
        !assign(param, constant_from_flag(param, to_flag(value_of(param)))) && list.at(0) == first,
        "a list of colours reads back");
}
