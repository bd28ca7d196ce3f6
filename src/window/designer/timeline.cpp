// The transport, and the scrub bar with its keyframes.
#include <fmt/format.h>

#include <cmath>

#include "window/designer/editor.h"
#include "window/designer/widgets.h"

namespace starwheel {
namespace {

struct Bar {
    ImVec2 start;
    float length;
    double span_s;

    [[nodiscard]] ImVec2 at(double time_s) const {
        return start +
               ImVec2(length * static_cast<float>(std::clamp(time_s / span_s, 0.0, 1.0)), 0);
    }
    [[nodiscard]] double mouse_s() const {
        return span_s * std::clamp<double>((ImGui::GetIO().MousePos.x - start.x) / length, 0, 1);
    }
};

// Moves the playhead to the frame nearest to a keyframe's time.
void go_to(Editor& editor, double own_s) {
    const Timing& timing = editor.playback.timing();
    const double last =
        timing.loop_frames > 0 ? static_cast<double>(timing.loop_frames - 1) : HUGE_VAL;
    const double frames = timing.loop_frames > 0 ? own_s / timing.own_loop_s * (last + 1)
                                                 : own_s * timing.fps.per_second();
    editor.playback.seek(std::min(std::round(frames), last) / timing.fps.per_second());
}

void draw_ticks(const Editor& editor, const Bar& bar) {
    const Scene& scene = editor.playback.scene();
    double step_s = scene.bpm > 0 ? scene.time_base.beat_s : 1;
    while (bar.span_s / step_s > 80) step_s *= 4;
    for (int i = 0; i * step_s <= bar.span_s; ++i) {
        const ImVec2 at = bar.at(i * step_s);
        ImGui::GetWindowDrawList()->AddRectFilled(
            {std::floor(at.x), at.y + dp(7)}, {std::floor(at.x) + 1, at.y + dp(11)}, theme::line);
    }
}

void draw_keyframe_menu(Editor& editor, const ParamId& param_id, size_t index) {
    if (!ImGui::BeginPopup("keyframe")) return;
    Keyframes keyframes = *editor.keyframes_of(param_id);
    text("Toward the next", theme::quiet);
    for (size_t i = 0; i < std::size(ease_names); ++i) {
        if (!ImGui::MenuItem(std::string(ease_names[i]).c_str(), nullptr,
                             keyframes[index].ease == static_cast<Ease>(i)))
            continue;
        keyframes[index].ease = static_cast<Ease>(i);
        editor.set(param_id, keyframes);
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Remove")) editor.remove_keyframe(param_id, index);
    ImGui::EndPopup();
}

// The keyframes of the parameter in focus lie in a lane of their own, nearest the bar.
void draw_keyframes(Editor& editor, const Bar& bar, const ParamId& param_id) {
    const Keyframes* const keyframes = editor.keyframes_of(param_id);
    const bool has_focus = param_id == editor.focus;
    for (size_t i = 0; keyframes != nullptr && i < keyframes->size(); ++i) {
        const Keyframe& keyframe = (*keyframes)[i];
        const double time_s = keyframe.at.seconds(editor.playback.scene().time_base);
        const ImVec2 centre = bar.at(time_s) - ImVec2(0, dp(has_focus ? 15 : 27));
        draw_icon(has_focus ? Icon::solid_diamond : Icon::diamond, centre,
                  has_focus ? theme::keyframe : theme::quiet);
        ImGui::PushID(param_id.key.c_str());
        ImGui::PushID(static_cast<int>(i));
        ImGui::SetCursorScreenPos(centre - ImVec2(dp(7), dp(6)));
        ImGui::InvisibleButton("diamond", {dp(14), dp(12)});
        if (ImGui::IsItemHovered())
            tooltip(fmt::format("{} at {}. Drag to move; right-click for easing.", param_id.key,
                                to_string(keyframe.at)));
        if (ImGui::IsItemActivated()) {
            editor.focus = param_id;
            editor.playback.pause(true);
            go_to(editor, time_s);
        } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 2)) {
            go_to(editor, bar.mouse_s());
            Keyframes moved = *keyframes;
            moved[i].at = editor.moment_at(editor.now_s(), keyframe.at.unit);
            editor.set(param_id, moved);
        }
        if (ImGui::IsItemClicked(1)) ImGui::OpenPopup("keyframe");
        draw_keyframe_menu(editor, param_id, i);
        ImGui::PopID();
        ImGui::PopID();
    }
}

}  // namespace

void draw_timeline(Editor& editor) {
    Playback& playback = editor.playback;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const double span_s = editor.span_s();
    const Timing& timing = playback.timing();
    const double now_s =
        timing.plays_once()
            ? std::clamp(playback.time_s(), 0.0, span_s)
            : std::fmod(timing.has_own_clock() ? playback.time_s() : editor.now_s(), span_s);
    ImGui::SetCursorScreenPos(corner + ImVec2(0, dp(18)));
    if (icon_button("play", playback.is_paused() ? Icon::play : Icon::pause,
                    "Play or pause (Space)", theme::text))
        playback.pause(!playback.is_paused());
    ImGui::SameLine();
    const ImVec2 left = ImGui::GetCursorScreenPos();
    const float length = width - (left.x - corner.x) - dp(112);
    const Bar bar{left + ImVec2(dp(6), ImGui::GetFrameHeight() / 2), length - 2 * dp(6), span_s};
    draw_ticks(editor, bar);
    auto share = static_cast<float>(now_s / span_s);
    if (slider("scrub", share, 0, length)) {
        playback.pause(true);
        go_to(editor, share * span_s);
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(fmt::format("{:.2f} / {:.4g} s", now_s, span_s), theme::quiet);

    Scene& scene = editor.document.scene();
    for (const Param& param : editor.layer ? scene.layers[*editor.layer].params() : scene.params())
        draw_keyframes(editor, bar, {editor.layer, std::string(param.key)});
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({width, dp(50)});
}

}  // namespace starwheel
