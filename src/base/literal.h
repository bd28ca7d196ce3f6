#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/curve.h"
#include "base/error.h"

// Values as a scene file writes them.
namespace starwheel {

inline constexpr size_t max_keyframes = 256;

// What a scene's times are measured against.
struct TimeBase {
    double loop_s = 8;
    double beat_s = 0.5;
    bool repeats = true;      // Otherwise `loop_s` only gives "%" a meaning.
    bool plays_once = false;  // `loop_s` is the scene's duration, and keyframes never start again.
};

// A time or a length of time: 2.5, "2.5s", "3 beats" or "40%".
struct Moment {
    enum class Unit { seconds, beats, percent };

    double count = 0;
    Unit unit = Unit::seconds;

    [[nodiscard]] double seconds(const TimeBase& time_base) const;
};
Result<Moment> parse_moment(std::string_view text);
std::string to_string(Moment moment);

using Strings = std::vector<std::string>;
using Constant = std::variant<bool, double, std::string, Strings>;

struct Keyframe {
    Moment at;
    Constant value;
    Ease ease = Ease::smooth;  // Toward the next.
};
using Keyframes = std::vector<Keyframe>;
inline constexpr std::string_view ease_names[] = {"smooth", "linear",    "in",
                                                  "out",    "overshoot", "hold"};

struct Wave {
    enum class Shape { sine, triangle, saw, square, pulse };

    Shape shape = Shape::sine;
    Constant from = 0.0;
    Constant to = 0.0;
    Moment period{100, Moment::Unit::percent};
    double phase = 0;  // In cycles.
};
inline constexpr std::string_view wave_names[] = {"sine", "triangle", "saw", "square", "pulse"};

using Literal = std::variant<Constant, Keyframes, Wave>;

std::string to_toml(const Constant& value);
std::string to_toml(const Literal& value);

// Keyframes or a wave, in seconds.
struct Motion {
    Track track;
    std::vector<Constant> values;
};
Result<Motion> motion_of(Keyframes keyframes, const TimeBase& time_base);
Result<Motion> motion_of(const Wave& wave, const TimeBase& time_base);

}  // namespace starwheel
