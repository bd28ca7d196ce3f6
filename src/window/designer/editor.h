#pragma once

#include <functional>
#include <optional>
#include <string>

#include "live/document_file.h"
#include "live/playback.h"
#include "scene/edit.h"
#include "scene/presets.h"
#include "window/designer/thumbnails.h"

namespace starwheel {

// A parameter of a layer, or of the scene itself.
struct ParamId {
    std::optional<size_t> layer;
    std::string key;

    bool operator==(const ParamId&) const = default;
};

using SceneEdit = std::function<Result<Scene>(const Scene&)>;

// Asks the user for the file that a parameter names.
struct FileRequest {
    ParamId param_id;
    // Made first, and only once a file is chosen: adding the layer that needs it.
    SceneEdit first_edit = {};
};

// What the parts of the designer share.
struct Editor {
    DocumentFile document;
    Playback playback;
    Thumbnails thumbnails;
    std::optional<size_t> layer = {};  // The layer whose controls show.
    std::optional<size_t> solo = {};   // The layer that the preview shows alone.
    ParamId focus = {};                // The parameter whose track is highlighted.
    bool wants_focus_shown = false;    // The inspector scrolls to that parameter.
    bool is_muted = false;
    bool wants_add_menu = false;
    std::optional<FileRequest> wants_file = {};

    // An edit waits until the controls are drawn, because they point into the scene.
    SceneEdit edit = {};

    // Adds to the waiting edit.
    void then(SceneEdit next);
    void set(const ParamId& param_id, std::optional<Literal> value);

    void choose_song() { wants_file = FileRequest{{std::nullopt, "audio"}}; }

    // The playhead, in the seconds that keyframes of that unit use.
    [[nodiscard]] double now_s(Moment::Unit unit) const;
    // The length of the scrub bar, and the playhead on it, in seconds of playing.
    [[nodiscard]] double span_s() const;
    [[nodiscard]] double playhead_s() const;
    // Pauses at the frame nearest to that place on the scrub bar.
    void move_playhead(double time_s);
    // Where a keyframe's time lies on the scrub bar, in the repeat of the loop that is playing.
    [[nodiscard]] double playing_time_of(Moment moment) const;

    [[nodiscard]] const Keyframes* keyframes_of(const ParamId& param_id) const {
        return std::get_if<Keyframes>(document.written(param_id.layer, param_id.key));
    }

    [[nodiscard]] Constant value_now(const Param& param) const;
    // The index of the keyframe under the playhead.
    [[nodiscard]] std::optional<size_t> keyframe_now(const Keyframes& keyframes) const;
    // The playhead, as a keyframe's time.
    [[nodiscard]] Moment moment_now(Moment::Unit unit) const;
    // Sets the value, or the keyframe at the playhead if the parameter has keyframes.
    void set_now(const ParamId& param_id, const Constant& value);
    void add_keyframe(const ParamId& param_id, const Constant& value);
    void remove_keyframe(const ParamId& param_id, size_t index);
};

// The `from` and `to` of a value that moves between two, as a wave does.
std::optional<std::pair<Constant&, Constant&>> ends_of(Literal& value);

// The parts, each of which draws itself where the cursor is.
void draw_layer_list(Editor& editor);
void duplicate_layer(Editor& editor, size_t index);
void draw_inspector(Editor& editor);
// Returns the preset that was clicked.
const Preset* draw_preset_strip(Thumbnails& thumbnails);
// Draws the control for a parameter's type, and returns whether the user changed the value.
bool edit_value(const Param& param, Constant& value, float width);

}  // namespace starwheel
