#include "window/designer/timeline.h"

#include <fmt/format.h>

#include <cmath>

#include "window/designer/widgets.h"

namespace starwheel {
namespace {

float scrub_bar_height() {
    return dp(48);
}

// Such as "2.50" or "3:07.50".
std::string clock_text(double time_s, int decimals) {
    const double scale = std::pow(10, decimals);
    const double shown_s = std::round(time_s * scale) / scale;
    const double minutes = std::floor(shown_s / 60);
    if (minutes == 0) return fmt::format("{:.{}f}", shown_s, decimals);
    return fmt::format("{}:{:0{}.{}f}", minutes, shown_s - 60 * minutes,
                       decimals > 0 ? decimals + 3 : 2, decimals);
}

// Numbers seconds along the top, and with a tempo marks beats along the foot.
void draw_ruler(const Editor& editor, const TimeAxis& axis, float top) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto tick = [&](double time_s, float from, float to) {
        const float x = std::floor(axis.x_of(time_s));
        list.AddRectFilled({x, top + from}, {x + 1, top + to}, theme::line);
        return x;
    };
    const double pixel_s = axis.span_s / axis.width;
    double step_s = 0;
    for (const double round_s :
         {0.1, 0.2, 0.5, 1., 2., 5., 10., 15., 30., 60., 120., 300., 600., 1800., 3600., 14400.}) {
        step_s = round_s;
        if (step_s >= dp(70) * pixel_s) break;
    }
    for (double i = std::ceil(axis.start_s / step_s); axis.shows(i * step_s); ++i) {
        const float x = tick(i * step_s, dp(3), dp(17));
        if (x + dp(40) < axis.left + axis.width)
            text_at({x + dp(5), top + dp(2)}, clock_text(i * step_s, step_s < 1 ? 1 : 0),
                    theme::quiet);
    }
    if (editor.playback.scene().bpm == 0) return;
    const double first_s = editor.playing_time_of({0, Moment::Unit::beats});
    double beat_s = editor.playing_time_of({1, Moment::Unit::beats}) - first_s;
    while (beat_s < dp(8) * pixel_s) beat_s *= 4;
    for (double i = std::ceil((axis.start_s - first_s) / beat_s); axis.shows(first_s + i * beat_s);
         ++i)
        tick(first_s + i * beat_s, scrub_bar_height() - dp(std::fmod(i, 4) == 0 ? 12 : 6),
             scrub_bar_height());
}

void draw_waveform(const Sound& sound, const TimeAxis& axis, float top) {
    std::vector<float> heights(static_cast<size_t>(axis.width));
    sound.waveform(axis.start_s, axis.start_s + axis.span_s, heights);
    const float middle = top + scrub_bar_height() - dp(15);
    float x = axis.left;
    for (const float height : heights) {
        const float half = std::max(std::round(height * dp(14)), 0.5F);
        ImGui::GetWindowDrawList()->AddRectFilled({x, middle - half}, {x + 1, middle + half},
                                                  with_alpha(theme::sound, 150));
        x += 1;
    }
}

void draw_transport(Editor& editor, ImVec2 corner) {
    Playback& playback = editor.playback;
    ImGui::SetCursorScreenPos(corner + ImVec2(0, dp(9)));
    if (icon_button("play", playback.is_paused() ? Icon::play : Icon::pause,
                    "Play or pause (Space)", theme::text))
        playback.pause(!playback.is_paused());
    text_at(corner + ImVec2(dp(36), dp(4)), clock_text(editor.playhead_s(), 2), theme::text);
    text_at(corner + ImVec2(dp(36), dp(22)), "of " + clock_text(editor.span_s(), 2), theme::quiet);
    if (!playback.scene().sound) return;
    ImGui::SetCursorScreenPos(corner + ImVec2(dp(118), dp(9)));
    if (icon_button("mute", editor.is_muted ? Icon::muted : Icon::speaker,
                    editor.is_muted ? "Play the sound" : "Mute",
                    editor.is_muted ? theme::quiet : theme::sound))
        editor.is_muted = !editor.is_muted;
}

}  // namespace

void Timeline::follow(Editor& editor, bool is_new) {
    const size_t before = tracks_.count();
    tracks_.follow(editor);
    if (is_new) zoom_ = 1;
    // Someone who is going through the presets keeps them in view.
    if (is_new && !editor.document.path().empty()) shows_tracks_ = tracks_.count() > 0;
    if (is_new && editor.document.scene().layers.empty()) shows_tracks_ = false;
    if (!is_new && tracks_.count() > before) shows_tracks_ = true;
}

float Timeline::height() const {
    const float room = ImGui::GetIO().DisplaySize.y / 3;
    const float lanes =
        std::min(static_cast<float>(tracks_.count()), std::floor(room / Tracks::lane_height()) - 1);
    return ImGui::GetFrameHeightWithSpacing() + scrub_bar_height() +
           ImGui::GetStyle().ItemSpacing.y +
           std::max(dp(106), shows_tracks_ ? lanes * Tracks::lane_height() : 0);
}

void Timeline::draw_tabs() {
    if (toggle_button("Presets", !shows_tracks_)) shows_tracks_ = false;
    ImGui::SameLine();
    const std::string count = tracks_.count() > 0 ? fmt::format(" ({})", tracks_.count()) : "";
    if (toggle_button(("Tracks" + count + "###tracks").c_str(), shows_tracks_))
        shows_tracks_ = true;
}

// The view turns a page when the playhead runs out of it.
void Timeline::follow_playhead(const Editor& editor) {
    axis_.span_s = editor.span_s() / zoom_;
    if (!editor.playback.is_paused() && !axis_.shows(editor.playhead_s()))
        axis_.start_s = editor.playhead_s();
    axis_.start_s = std::clamp(axis_.start_s, 0.0, editor.span_s() - axis_.span_s);
}

// The wheel zooms about the mouse, and sideways it pans.
void Timeline::zoom(const Editor& editor) {
    const ImGuiIO& io = ImGui::GetIO();
    const double mouse_s = axis_.time_at(io.MousePos.x);
    const double before = zoom_;
    zoom_ = std::clamp(zoom_ * std::pow(1.4, io.MouseWheel), 1.0, std::max(editor.span_s(), 1.0));
    if (zoom_ != before) axis_.start_s = mouse_s - (mouse_s - axis_.start_s) * before / zoom_;
    axis_.start_s -= 0.1 * axis_.span_s * io.MouseWheelH;
    follow_playhead(editor);
}

void Timeline::draw_scrub_bar(Editor& editor, float top) {
    const ImVec2 corner{axis_.left - dp(7), top};
    const ImVec2 size{axis_.width + 2 * dp(7), scrub_bar_height()};
    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton("scrub", size);
    if (ImGui::IsItemHovered()) zoom(editor);
    if (ImGui::IsItemActivated()) was_playing_ = !editor.playback.is_paused();
    // A song goes on from the new place. Without one, a scrub is for finding a frame.
    if (ImGui::IsItemDeactivated() && was_playing_ && editor.playback.scene().sound)
        editor.playback.pause(false);
    if (ImGui::IsItemActive()) editor.move_playhead(axis_.time_at(ImGui::GetIO().MousePos.x));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, theme::panel, dp(5));
    draw_ruler(editor, axis_, top);
    if (const auto& sound = editor.playback.scene().sound) draw_waveform(*sound, axis_, top);
    if (!axis_.shows(editor.playhead_s())) return;
    const float x = std::floor(axis_.x_of(editor.playhead_s()));
    list.AddRectFilled({x, top}, {x + 1, top + size.y + ImGui::GetStyle().ItemSpacing.y},
                       theme::text);
    list.AddTriangleFilled({x - dp(5), top}, {x + dp(6), top}, {x + 0.5F, top + dp(8)},
                           theme::text);
}

const Preset* Timeline::draw(Editor& editor) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    axis_.left = corner.x + dp(156);
    axis_.width = std::max(ImGui::GetContentRegionAvail().x - dp(156) - dp(20), 1.0F);
    follow_playhead(editor);
    draw_transport(editor, corner);
    draw_scrub_bar(editor, corner.y);
    if (!shows_tracks_) return draw_preset_strip(editor.thumbnails);
    tracks_.draw(editor, axis_);
    return nullptr;
}

}  // namespace starwheel
