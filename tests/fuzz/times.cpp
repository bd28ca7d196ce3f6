#include <cmath>

#include "base/literal.h"
#include "base/time.h"
#include "require.h"

void starwheel::fuzz::try_input(std::string_view input) {
    if (const auto seconds = parse_seconds(input); accepted(seconds))
        require(std::abs(*seconds) <= max_seconds, "a time is within the limit");
    if (const auto rate = parse_frame_rate(input); accepted(rate)) {
        require(rate->per_second() >= 1 && rate->per_second() <= 1000, "a rate is in its range");
        require(required(parse_frame_rate(to_string(*rate)), "a rate reads back") == *rate,
                "a rate reads back the same");
        require(rate->respaced(7, rate->frames(max_seconds)).per_second() > 0, "a rate respaces");
    }
    if (const auto moment = parse_moment(input); accepted(moment)) {
        const Moment again = required(parse_moment(to_string(*moment)), "a moment reads back");
        require(again.count == moment->count && again.unit == moment->unit,
                "a moment reads back the same");
    }
}
