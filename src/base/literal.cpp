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

// Times in beats keep to a song's own, and so do shares of a loop that is counted in beats.
void keep_to_song(Track& track, Moment moment, const TimeBase& time_base) {
    const bool counts_beats = moment.unit == Moment::Unit::beats ||
                              (moment.unit == Moment::Unit::percent && time_base.repeats);
    if (!counts_beats || !time_base.takes_sound_tempo || time_base.sound->bpm() == 0) return;
    track.beats = time_base.sound;
    track.beat_s = time_base.beat_s;
}

// What a follower does on the beats of a tempo, in place of a sound.
Motion beat_motion(const Follower& follower, double attack_s, double release_s, double beat_s) {
    // A long release gives way, so that it cannot squeeze the attack into a jump.
    const double rise_s = std::min(attack_s, beat_s / 2);
    // Treble comes between the beats, as a hi-hat does.
    const double start_s = follower.feature == SoundFeature::treble ? beat_s / 2 : 0;
    const double rest_s = std::min(release_s, beat_s - rise_s);
    return {{{{start_s, Ease::out},
              {start_s + rest_s, Ease::hold},
              {start_s + (beat_s - rise_s), Ease::linear},
              {start_s + beat_s, Ease::hold}},
             true},
            {follower.to, follower.from, follower.from, follower.to}};
}

std::string follower_as_toml(const Follower& follower) {
    const auto unless_default = [](std::string_view key, Moment moment, Moment usual) {
        const bool is_usual = moment.unit == usual.unit && moment.count == usual.count;
        return is_usual ? "" : fmt::format(", {} = {}", key, moment_as_toml(moment));
    };
    return fmt::format(R"({{audio = "{}", from = {}, to = {}{}{}}})",
                       sound_feature_names[static_cast<size_t>(follower.feature)],
                       to_toml(follower.from), to_toml(follower.to),
                       unless_default("attack", follower.attack, Follower().attack),
                       unless_default("release", follower.release, Follower().release));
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
    if (const auto* follower = std::get_if<Follower>(&value)) return follower_as_toml(*follower);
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
        keep_to_song(track, key.at, time_base);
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
    // A scene that listens never repeats, so it has no loop to fit.
    if (time_base.repeats && !time_base.sound)
        period_s = time_base.loop_s / std::max(1.0, std::round(time_base.loop_s / period_s));
    Motion motion{{{}, true}, {}};
    for (const WaveKey& key : keys_of(wave.shape)) {
        motion.track.keys.push_back({(key.share - wave.phase) * period_s, key.ease});
        motion.values.push_back(key.far ? wave.to : wave.from);
    }
    keep_to_song(motion.track, wave.period, time_base);
    return motion;
}

Result<Motion> motion_of(const Follower& follower, const TimeBase& time_base) {
    for (const Moment moment : {follower.attack, follower.release}) {
        const double span_s = moment.seconds(time_base);
        if (!(span_s >= 0 && span_s <= max_follower_seconds)) {
            return Error{fmt::format("attack and release are from 0 to {} s, not {}",
                                     max_follower_seconds, moment_as_toml(moment))};
        }
    }
    const double attack_s = follower.attack.seconds(time_base);
    const double release_s = follower.release.seconds(time_base);
    const SoundFeature feature = follower.feature;
    Motion motion{{}, {follower.from, follower.to}};
    if (time_base.sound && (feature != SoundFeature::tempo || time_base.takes_sound_tempo)) {
        motion.track.keys = {{0, Ease::linear}, {std::max(attack_s, 0.01), Ease::hold}};
        motion.track.envelope =
            time_base.sound->envelope({std::min(feature, SoundFeature::beat), attack_s, release_s,
                                       std::min(time_base.frame_s, 1.0 / 24)});
        return motion;
    }
    if (!time_base.has_tempo) return motion;
    if (feature == SoundFeature::level || feature == SoundFeature::mid)
        return motion_of(Wave{.from = follower.from, .to = follower.to}, time_base);
    return beat_motion(follower, attack_s, release_s, time_base.beat_s);
}

}  // namespace starwheel
