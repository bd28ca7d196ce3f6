#include "base/literal.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/text.h"
#include "base/time.h"

namespace starwheel {
namespace {

std::string moment_as_toml(Moment moment) {
    return moment.unit == Moment::Unit::seconds ? to_string(moment) : in_quotes(to_string(moment));
}

// One cycle of a wave, by whether each key is at its far value.
struct WaveKey {
    double share;
    bool far;
    Ease ease;
};

std::vector<WaveKey> keys_of(Wave::Shape shape) {
    using Shape = Wave::Shape;
    if (shape == Shape::saw)
        return {{0, false, Ease::linear}, {1, true, Ease::hold}, {1, false, Ease::hold}};
    // It peaks on the beat, after a rise that is quick but no jolt.
    if (shape == Shape::pulse)
        return {{0, true, Ease::out}, {0.8, false, Ease::smooth}, {1, true, Ease::hold}};
    const Ease ease = shape == Shape::sine       ? Ease::smooth
                      : shape == Shape::triangle ? Ease::linear
                                                 : Ease::hold;
    return {{0, false, ease}, {0.5, true, ease}, {1, false, ease}};
}

}  // namespace

double Moment::seconds(const TimeBase& time_base) const {
    return unit == Unit::seconds ? count
           : unit == Unit::beats ? count * time_base.beat_s
                                 : count / 100 * time_base.loop_s;
}

std::string to_string(Moment moment) {
    return fmt::format("{}{}", moment.count,
                       moment.unit == Moment::Unit::seconds   ? ""
                       : moment.unit == Moment::Unit::percent ? "%"
                       : moment.count == 1                    ? " beat"
                                                              : " beats");
}

Result<Moment> parse_moment(std::string_view text) {
    constexpr Unit beats[] = {{"beats", 1}, {"beat", 1}, {"b", 1}};
    constexpr Unit percent[] = {{"%", 1}};
    const std::string lower = lower_case(trimmed(text));
    if (const auto count = parse_with_unit(lower, beats))
        return Moment{*count, Moment::Unit::beats};
    if (const auto count = parse_with_unit(lower, percent))
        return Moment{*count, Moment::Unit::percent};
    if (const auto seconds = parse_seconds(lower)) return Moment{*seconds};
    return Error{fmt::format("{} is not a time", in_quotes(text)),
                 R"(write seconds, "3 beats", or "40%" of the loop)"};
}

std::string to_toml(const Constant& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return in_quotes(*text);
    if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
    if (const auto* flag = std::get_if<bool>(&value)) return fmt::format("{}", *flag);
    Strings items;
    for (const std::string& item : std::get<Strings>(value)) items.push_back(in_quotes(item));
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string to_toml(const Literal& value) {
    if (const auto* constant = std::get_if<Constant>(&value)) return to_toml(*constant);
    if (const auto* wave = std::get_if<Wave>(&value)) {
        return fmt::format(R"({{wave = "{}", from = {}, to = {}, period = {}{}}})",
                           wave_names[static_cast<size_t>(wave->shape)], to_toml(wave->from),
                           to_toml(wave->to), moment_as_toml(wave->period),
                           wave->phase == 0 ? "" : fmt::format(", phase = {}", wave->phase));
    }
    std::string text = "[\n";
    for (const Keyframe& key : std::get<Keyframes>(value)) {
        text += fmt::format(
            "    {{at = {}, value = {}{}}},\n", moment_as_toml(key.at), to_toml(key.value),
            key.ease == Ease::smooth
                ? ""
                : fmt::format(R"(, ease = "{}")", ease_names[static_cast<size_t>(key.ease)]));
    }
    return text + ']';
}

Result<Motion> motion_of(Keyframes keyframes, const TimeBase& time_base) {
    if (keyframes.empty() || keyframes.size() > max_keyframes)
        return Error{
            fmt::format("there are 1 to {} keyframes, not {}", max_keyframes, keyframes.size())};
    std::stable_sort(keyframes.begin(), keyframes.end(), [&](const Keyframe& a, const Keyframe& b) {
        return a.at.seconds(time_base) < b.at.seconds(time_base);
    });
    Motion motion;
    Track& track = motion.track;
    track.cycles = time_base.repeats ||
                   (!time_base.plays_once &&
                    std::any_of(keyframes.begin(), keyframes.end(), [](const Keyframe& key) {
                        return key.at.unit == Moment::Unit::percent;
                    }));
    const double end_s = track.cycles ? time_base.loop_s : max_seconds;
    for (Keyframe& key : keyframes) {
        const double time_s = key.at.seconds(time_base);
        if (!(time_s >= 0 && time_s <= end_s * (1 + 1e-9))) {
            return Error{fmt::format("the keyframe at {} is outside the loop of {:.6g} s",
                                     moment_as_toml(key.at), end_s),
                         R"(a time such as "40%" suits any loop)"};
        }
        track.keys.push_back({std::min(time_s, end_s), key.ease});
        motion.values.push_back(std::move(key.value));
    }
    track.keys.push_back(
        {track.cycles ? track.keys.front().time_s + end_s : track.keys.back().time_s, Ease::hold});
    motion.values.push_back(track.cycles ? motion.values.front() : motion.values.back());
    return motion;
}

Result<Motion> motion_of(const Wave& wave, const TimeBase& time_base) {
    double period_s = wave.period.seconds(time_base);
    if (!(period_s >= 1e-3 && period_s <= max_seconds))
        return Error{fmt::format("a wave's period is at least 0.001 s, not {}",
                                 moment_as_toml(wave.period))};
    if (!(std::abs(wave.phase) <= 1)) return Error{"a wave's phase is from -1 to 1 cycles"};
    if (time_base.repeats)
        period_s = time_base.loop_s / std::max(1.0, std::round(time_base.loop_s / period_s));
    Motion motion{{{}, true}, {}};
    for (const WaveKey& key : keys_of(wave.shape)) {
        motion.track.keys.push_back({(key.share - wave.phase) * period_s, key.ease});
        motion.values.push_back(key.far ? wave.to : wave.from);
    }
    return motion;
}

}  // namespace starwheel
