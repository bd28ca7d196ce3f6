#include "window/designer/editor.h"

#include <cmath>

namespace starwheel {

std::optional<std::pair<Constant&, Constant&>> ends_of(Literal& value) {
    if (Wave* const wave = std::get_if<Wave>(&value)) return {{wave->from, wave->to}};
    if (Follower* const follower = std::get_if<Follower>(&value))
        return {{follower->from, follower->to}};
    return std::nullopt;
}

void Editor::then(SceneEdit next) {
    edit = [before = std::move(edit), next = std::move(next)](const Scene& scene) {
        const Result<Scene> first = before ? before(scene) : scene;
        return first ? next(*first) : first;
    };
}

void Editor::set(const ParamId& param_id, std::optional<Literal> value) {
    then([param_id, value = std::move(value)](const Scene& scene) {
        return with_value(scene, param_id.layer, param_id.key, value);
    });
}

// While a scene listens its time runs on, and its keyframes repeat by themselves.
double Editor::now_s(Moment::Unit unit) const {
    const double time_s = playback.timing().reduce(playback.time_s());
    if (!playback.scene().listens()) return time_s;
    const TimeBase& base = playback.scene().time_base;
    const bool counts_beats =
        unit == Moment::Unit::beats || (unit == Moment::Unit::percent && base.repeats);
    const bool keeps_beat = counts_beats && base.takes_sound_tempo && base.sound->bpm() > 0;
    const double own_s = keeps_beat ? base.sound->beats_at(time_s) * base.beat_s : time_s;
    return base.repeats ? own_s - std::floor(own_s / base.loop_s) * base.loop_s : own_s;
}

double Editor::span_s() const {
    const Timing& timing = playback.timing();
    if (timing.plays_once()) return timing.duration_s;
    if (const auto& sound = playback.scene().sound) return sound->length_s();
    return timing.loop_frames > 0 ? timing.loop_s() : 60;
}

double Editor::playhead_s() const {
    if (playback.timing().plays_once()) return std::clamp(playback.time_s(), 0.0, span_s());
    const double time_s = playback.time_s() + 1e-9;
    return time_s - std::floor(time_s / span_s()) * span_s();
}

void Editor::move_playhead(double time_s) {
    const FrameRate fps = playback.timing().fps;
    // The end of a loop is its start, but a scene that plays once has an end to show.
    const int64_t last = fps.frames(span_s()) - (playback.timing().plays_once() ? 0 : 1);
    playback.pause(true);
    playback.seek(
        fps.seconds(std::clamp<int64_t>(std::llround(time_s * fps.per_second()), 0, last)));
}

double Editor::playing_time_of(Moment moment) const {
    const Timing& timing = playback.timing();
    const double stretch = timing.loop_frames > 0 ? timing.loop_s() / timing.own_loop_s : 1;
    return playhead_s() +
           stretch * (moment.seconds(playback.scene().time_base) - now_s(moment.unit));
}

Constant Editor::value_now(const Param& param) const {
    Constant value = value_of(param, playback.timing().reduce(playback.time_s()));
    // Between keyframes, a value has more digits than anyone would write.
    if (double* const number = std::get_if<double>(&value); number != nullptr && is_animated(param))
        *number = param.is_count ? std::round(*number) : std::round(*number * 1e4) / 1e4;
    return value;
}

std::optional<size_t> Editor::keyframe_now(const Keyframes& keyframes) const {
    for (size_t i = 0; i < keyframes.size(); ++i) {
        const double apart_s =
            keyframes[i].at.seconds(playback.scene().time_base) - now_s(keyframes[i].at.unit);
        if (std::abs(apart_s) <= 0.6 * playback.timing().fps.seconds(1)) return i;
    }
    return std::nullopt;
}

Moment Editor::moment_now(Moment::Unit unit) const {
    const TimeBase& time_base = playback.scene().time_base;
    const double unit_s = Moment{1, unit}.seconds(time_base);
    // Enough digits to name the frame.
    const double steps = std::pow(
        10, std::ceil(std::log10(std::max(10 * unit_s * playback.timing().fps.per_second(), 1.0))));
    return {std::floor(now_s(unit) / unit_s * steps + 1e-3) / steps, unit};
}

void Editor::set_now(const ParamId& param_id, const Constant& value) {
    if (keyframes_of(param_id) == nullptr) return set(param_id, value);
    add_keyframe(param_id, value);
}

void Editor::add_keyframe(const ParamId& param_id, const Constant& value) {
    playback.pause(true);
    focus = param_id;
    const TimeBase& time_base = playback.scene().time_base;
    Keyframes keyframes = keyframes_of(param_id) != nullptr ? *keyframes_of(param_id) : Keyframes();
    if (const auto index = keyframe_now(keyframes)) {
        keyframes[*index].value = value;
    } else {
        const auto usual = time_base.repeats ? Moment::Unit::percent : Moment::Unit::seconds;
        const auto later = std::ranges::find_if(keyframes, [&](const Keyframe& key) {
            return key.at.seconds(time_base) > now_s(key.at.unit);
        });
        keyframes.insert(
            later, {moment_now(keyframes.empty() ? usual : keyframes.front().at.unit), value});
    }
    set(param_id, keyframes);
}

void Editor::remove_keyframe(const ParamId& param_id, size_t index) {
    Keyframes keyframes = *keyframes_of(param_id);
    if (keyframes.size() == 1) return set(param_id, keyframes.front().value);
    keyframes.erase(keyframes.begin() + static_cast<ptrdiff_t>(index));
    set(param_id, keyframes);
}

}  // namespace starwheel
