#pragma once

#include <span>
#include <string>

#include "window/gui.h"

namespace starwheel {

enum class Icon {
    play,
    pause,
    down,
    cross,
    plus,
    copy,
    eye,
    shut_eye,
    diamond,
    solid_diamond,
    solo,
    folder,
    picture,
    speaker,
    muted
};

void draw_icon(Icon icon, ImVec2 centre, ImU32 color);
// As high as a text field, and with no background until it is hovered.
bool icon_button(const char* id, Icon icon, std::string_view tip, ImU32 color = theme::quiet,
                 bool enabled = true);
bool button(const char* label, bool enabled = true);
bool main_button(const char* label, bool enabled = true);
// A button that looks pressed while `is_on`.
bool toggle_button(const char* label, bool is_on, std::string_view tip = {});
// Shows the words while the item drawn last is hovered.
void tooltip(std::string_view words);

// `share` runs from 0 to 1, and the bar is filled from `origin` to it.
bool slider(const char* id, float& share, float origin, float width);
// Whether text counts when its field is left or at each keystroke. Prose is not selected by a
// click.
enum class Commit { on_leaving, live, prose };
bool text_field(const char* id, std::string& words, float width, Commit commit = Commit::on_leaving,
                const char* hint = "");
// Opens a drop-down list that shows `current`. If this is true, end it with `ImGui::EndCombo`.
bool begin_list(const char* id, const std::string& current, float width);
bool choose(const char* id, size_t& index, std::span<const std::string_view> names, float width);

enum class Answer { none_yet, yes, no, cancel };

// A modal box in the middle of the window. If this is true, end it with `end_dialog`.
bool begin_dialog(const char* title, float width);
// Draws the dialog's buttons. `no` may be null, and `entered` says that Enter was pressed.
Answer end_dialog(const char* yes, const char* no, bool enabled, bool entered);
Answer ask(const char* title, std::string_view question, const char* yes, const char* no,
           bool entered);

// A key as a person reads it: "Haze colour" for haze_color.
std::string title_of(std::string_view key);
// The colour of a valid name or code.
ImU32 packed_color(const std::string& name);

// Moves the cursor so that buttons of this width end the line.
void align_right(float width);

}  // namespace starwheel
