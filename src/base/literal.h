#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/curve.h"
#include "base/error.h"
#include "base/sound.h"

// Values as a scene file writes them.
namespace starwheel {

inline constexpr size_t max_keyframes = 256;

// What a scene's times are measured against.
struct TimeBase {
    double loop_s = 8;
    double beat_s = 0.5;
    bool repeats = true;      // Otherwise `loop_s` only gives "%" a meaning.
    bool plays_once = false;  // `loop_s` is the scene's duration, and keyframes never start again.
    double frame_s = 1.0 / 60;
    bool has_tempo = false;
    std::shared_ptr<const Sound> sound = {};  // Only if the scene listens to it.
    bool takes_sound_tempo = false;           // Its beats are the scene's.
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

// A value that follows the scene's sound.
struct Follower {
    SoundFeature feature = SoundFeature::level;
    Constant from = 0.0;
    Constant to = 0.0;
    Moment attack{0.01};
    Moment release{0.3};
};
inline constexpr double max_follower_seconds = 60;

using Literal = std::variant<Constant, Keyframes, Wave, Follower>;

std::string to_toml(const Constant& value);
std::string to_toml(const Literal& value);

// Keyframes, a wave or a follower, in seconds. With no keys it rests at its first value.
struct Motion {
    Track track;
    std::vector<Constant> values;
};
Result<Motion> motion_of(Keyframes keyframes, const TimeBase& time_base);
Result<Motion> motion_of(const Wave& wave, const TimeBase& time_base);
Result<Motion> motion_of(const Follower& follower, const TimeBase& time_base);

}  // namespace starwheel
