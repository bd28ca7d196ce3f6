#pragma once

#include <functional>
#include <optional>
#include <string>

#include "live/document_file.h"
#include "live/playback.h"
#include "scene/edit.h"

namespace starwheel {

// A parameter of a layer, or of the scene itself.
struct ParamId {
    std::optional<size_t> layer;
    std::string key;

    bool operator==(const ParamId&) const = default;
};

// What the parts of the designer share.
struct Editor {
    DocumentFile document;
    Playback playback;
    std::optional<size_t> layer = {};  // The layer whose controls show.
    ParamId focus = {};                // The parameter whose keyframes can be dragged.
    std::optional<ParamId> wants_file = {};

    // An edit waits until the controls are drawn, because they point into the scene.
    std::function<Result<Scene>(const Scene&)> edit = {};

    void set(const ParamId& param_id, std::optional<Literal> value) {
        edit = [param_id, value = std::move(value), before = std::move(edit)](const Scene& scene) {
            const Result<Scene> first = before ? before(scene) : scene;
            return first ? with_value(*first, param_id.layer, param_id.key, value) : first;
        };
    }

    // The playhead, in the seconds that keyframes use.
    [[nodiscard]] double now_s() const { return playback.timing().reduce(playback.time_s()); }
    // The length of the scrub bar in those seconds.
    [[nodiscard]] double span_s() const {
        const Timing& timing = playback.timing();
        return timing.plays_once()     ? timing.duration_s
               : timing.own_loop_s > 0 ? timing.own_loop_s
                                       : 60;
    }
    [[nodiscard]] const Keyframes* keyframes_of(const ParamId& param_id) const {
        return std::get_if<Keyframes>(document.written(param_id.layer, param_id.key));
    }

    // The index of the keyframe under the playhead.
    [[nodiscard]] std::optional<size_t> keyframe_now(const Keyframes& keyframes) const;
    // A time in the unit of `like`.
    [[nodiscard]] Moment moment_at(double time_s, Moment::Unit like) const;
    // Sets the value, or the keyframe at the playhead if the parameter has keyframes.
    void set_now(const ParamId& param_id, const Constant& value);
    void add_keyframe(const ParamId& param_id, const Constant& value);
    void remove_keyframe(const ParamId& param_id, size_t index);
};

// The parts, each of which draws itself where the cursor is.
void draw_layer_list(Editor& editor);
void draw_inspector(Editor& editor);
void draw_timeline(Editor& editor);
// Draws the control for a parameter's type, and returns whether the user changed the value.
bool edit_value(const Param& param, Constant& value, float width);

}  // namespace starwheel
