#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/color.h"
#include "base/curve.h"
#include "base/error.h"
#include "base/literal.h"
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
                 Curve<Color>*, Colors*, Curve<Colors>*, Size*, FrameRate*, Canvas*, Channels*>;

inline constexpr size_t max_text_characters = 2000;

// The unit of text that is a path from the scene's folder.
inline constexpr std::string_view file_unit = "file";
inline constexpr const char* backslash_hint = R"(write a path with /, since \ starts an escape)";

struct Range {
    double least = 0;
    double most = 0;
};

// What an editor needs to know beyond a parameter's type.
enum class EditorHint {
    usual,
    code,           // A number that is a label, such as a seed: a slider would mean nothing.
    prose,          // Text that is shown, and may have several lines.
    required_file,  // The layer cannot be drawn without it, so adding the layer asks for it.
};

// How a slider spreads a number's range. Automatic is linear for angles and for ranges within -3
// to 3, and logarithmic for wider ones.
enum class SliderCurve { automatic, linear, logarithmic };

// A row of the parameter table, bound to the field that holds its value. The field's initial
// value is the default.
struct Param {
    std::string_view key;
    Binding field;
    Range range = {};  // For a list, of its length.
    std::string_view unit = {};
    std::span<const std::string_view> choices = {};
    std::string_view help;
    bool is_count = false;          // A curve whose keys are whole numbers.
    std::string_view section = {};  // A heading for this row and those after it.
    EditorHint editor_hint = EditorHint::usual;
    SliderCurve slider = SliderCurve::automatic;
    bool* is_auto = nullptr;  // With this a number may also be written as "auto", which sets it.
};
using Params = std::vector<Param>;

// Checks the value's type and range, then stores it.
Failure assign(const Param& param, const Literal& value, const TimeBase& time_base = {});
Constant value_of(const Param& param, double time_s = 0);

// Reads the text of a flag as the parameter's type. What does not fit stays text, for `assign`
// to report.
Constant constant_from_flag(const Param& param, std::string_view text);

// What `constant_from_flag` reads back.
std::string to_flag(const Constant& value);
std::string to_flag(const Param& param);

bool takes_numbers(const Param& param);
bool takes_whole_numbers(const Param& param);
// Whether it takes a list of colours, fixed or animatable.
bool takes_colors(const Param& param);
bool can_move(const Param& param);
// The refusal of keyframes or a wave for a parameter that cannot move.
Error cannot_animate(const Param& param);
// Whether it has keyframes or a wave.
bool is_animated(const Param& param);

// What the parameter takes, such as "a number from -8 to 8".
std::string accepted_values(const Param& param);
// "fixed", "animatable" or "rate".
std::string_view variability(const Param& param);

Params joined(std::initializer_list<Params> parts);
const Param* find_param(const Params& params, std::string_view key);
std::vector<std::string_view> keys_of(const Params& params);

}  // namespace starwheel
