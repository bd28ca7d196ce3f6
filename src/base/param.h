#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/color.h"
#include "base/curve.h"
#include "base/error.h"
#include "base/size.h"
#include "base/time.h"

namespace starwheel {

// One of a parameter's `choices`, whose order is that of an enum.
struct Choice {
    size_t index = 0;

    template <class Enum>
    [[nodiscard]] Enum as() const {
        return static_cast<Enum>(index);
    }
};

// A length of time, which may also be written with a unit.
struct Seconds {
    double count = 0;
};

// The field's type is the parameter's type, and says whether it is fixed, animatable or a rate.
using Binding =
    std::variant<bool*, int64_t*, double*, Seconds*, Curve<double>*, Rate*, std::string*, Choice*,
                 Curve<Color>*, Curve<Colors>*, Size*, FrameRate*, Canvas*, Channels*>;

struct Range {
    double least = 0;
    double most = 0;
};

// A row of the parameter table, bound to the field that holds its value. The field's initial
// value is the default.
struct Param {
    std::string_view key;
    Binding field;
    Range range = {};  // For a list, of its length.
    std::string_view unit = {};
    std::span<const std::string_view> choices = {};
    std::string_view help;
};
using Params = std::vector<Param>;

// A value as a scene file writes it.
using Literal = std::variant<bool, double, std::string, std::vector<std::string>>;

// Checks the value's type and range, then stores it.
Failure assign(const Param& param, const Literal& value);
Literal value_of(const Param& param);

// Reads the text of a flag as the parameter's type. What does not fit stays text, for `assign`
// to report.
Literal literal_from_flag(const Param& param, std::string_view text);
std::string to_toml(const Literal& value);

// What the parameter takes, such as "a number from -8 to 8".
std::string accepted_values(const Param& param);
// "fixed", "animatable" or "rate".
std::string_view variability(const Param& param);

Params joined(std::initializer_list<Params> parts);
const Param* find_param(const Params& params, std::string_view key);
std::vector<std::string_view> keys_of(const Params& params);

}  // namespace starwheel
