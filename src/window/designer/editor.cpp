#include "window/designer/editor.h"

#include <cmath>

namespace starwheel {

std::optional<size_t> Editor::keyframe_now(const Keyframes& keyframes) const {
    for (size_t i = 0; i < keyframes.size(); ++i) {
        const double apart_s = keyframes[i].at.seconds(playback.scene().time_base) - now_s();
        if (std::abs(apart_s) <= 0.6 * playback.timing().fps.seconds(1)) return i;
    }
    return std::nullopt;
}

Moment Editor::moment_at(double time_s, Moment::Unit like) const {
    const TimeBase& time_base = playback.scene().time_base;
    const double unit_s = Moment{1, like}.seconds(time_base);
    // Enough digits to name the frame.
    const double steps = std::pow(
        10, std::ceil(std::log10(std::max(10 * unit_s * playback.timing().fps.per_second(), 1.0))));
    return {std::floor(time_s / unit_s * steps + 1e-3) / steps, like};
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
        const auto later = std::ranges::find_if(
            keyframes, [&](const Keyframe& key) { return key.at.seconds(time_base) > now_s(); });
        keyframes.insert(
            later,
            {moment_at(now_s(), keyframes.empty() ? usual : keyframes.front().at.unit), value});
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
