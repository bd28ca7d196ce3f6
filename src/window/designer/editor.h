#pragma once

#include <functional>
#include <optional>
#include <string>

#include "live/draft.h"
#include "live/playback.h"
#include "scene/edit.h"

namespace starwheel {

// A parameter of a layer, or of the scene itself.
struct Setting {
    std::optional<size_t> layer;
    std::string key;

    bool operator==(const Setting&) const = default;
};

// What the parts of the designer share.
struct Editor {
    Draft draft;
    Playback playback;
    std::optional<size_t> layer = {};  // The one whose controls show.
    Setting focus = {};                // The one whose keyframes can be dragged.
    std::optional<Setting> wants_file = {};

    // An edit waits until the controls are drawn, because they point into the scene.
    std::function<Result<Scene>(const Scene&)> edit = {};

    void set(const Setting& setting, std::optional<Literal> value) {
        edit = [setting, value = std::move(value), before = std::move(edit)](const Scene& scene) {
            const Result<Scene> first = before ? before(scene) : scene;
            return first ? with_value(*first, setting.layer, setting.key, value) : first;
        };
    }

    // By the clock that keyframes use.
    [[nodiscard]] double now_s() const { return playback.timing().reduce(playback.time_s()); }
    // The length of the scrub bar by that clock.
    [[nodiscard]] double span_s() const {
        const double loop_s = playback.timing().own_loop_s;
        return loop_s > 0 ? loop_s : 60;
    }
    [[nodiscard]] const Keyframes* keyframes_of(const Setting& setting) const {
        return std::get_if<Keyframes>(draft.written(setting.layer, setting.key));
    }

    // The index of the keyframe under the playhead.
    [[nodiscard]] std::optional<size_t> keyframe_now(const Keyframes& keyframes) const;
    // That time in the unit of `like`.
    [[nodiscard]] Moment moment_at(double time_s, Moment::Unit like) const;
    // Sets the value, or if it has keyframes, that at the playhead.
    void set_now(const Setting& setting, const Constant& value);
    void add_keyframe(const Setting& setting, const Constant& value);
    void remove_keyframe(const Setting& setting, size_t index);
};

// The parts, each of which draws itself where the cursor is.
void draw_layer_list(Editor& editor);
void draw_inspector(Editor& editor);
void draw_timeline(Editor& editor);
// Returns whether it was changed.
bool edit_value(const Param& param, Constant& value, float width);

}  // namespace starwheel
