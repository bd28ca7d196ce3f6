#include "window/designer/tracks.h"

#include <fmt/format.h>

#include <cmath>

#include "base/color_syntax.h"
#include "base/slider.h"
#include "window/designer/widgets.h"

namespace starwheel {

struct Tracks::Lane {
    const Track& track;
    const Param& param;
    const TimeAxis& axis;
    ImVec2 corner;  // Of its label.
    Range range;

    [[nodiscard]] float top() const { return corner.y + dp(7); }
    [[nodiscard]] float foot() const { return corner.y + lane_height() - dp(9); }
    [[nodiscard]] float y_of(double value) const {
        const double extent = range.most - range.least;
        const double share =
            extent > 0 ? std::clamp((value - range.least) / extent, 0.0, 1.0) : 0.5;
        return std::lerp(foot(), top(), static_cast<float>(share));
    }
};

namespace {

Params params_of(Scene& scene, std::optional<size_t> layer) {
    return layer ? scene.layers[*layer].params() : scene.params();
}

// Of a list of colours, the middle one.
ImU32 color_of(const Constant& value) {
    const auto* const list = std::get_if<Strings>(&value);
    const Strings names = list != nullptr ? *list : split_colors(std::get<std::string>(value));
    return packed_color(names[names.size() / 2]);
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

std::string name_of(const Layer& layer) {
    return layer.name.empty() ? std::string(layer.effect_name()) : layer.name;
}

void show_in_inspector(Editor& editor, const ParamId& param_id) {
    editor.layer = param_id.layer;
    editor.focus = param_id;
    editor.wants_focus_shown = true;
}

}  // namespace

float Tracks::lane_height() {
    return dp(44);
}

void Tracks::follow(Editor& editor) {
    const std::vector<Track> before = std::exchange(tracks_, {});
    Scene& scene = editor.document.scene();
    const auto add_tracks = [&](std::optional<size_t> layer) {
        for (const Param& param : params_of(scene, layer)) {
            const Literal* const written = editor.document.written(layer, param.key);
            if (written == nullptr || std::holds_alternative<Constant>(*written)) continue;
            const ParamId param_id{layer, std::string(param.key)};
            if (param_id == editor.focus &&
                std::ranges::count(before, param_id, &Track::param_id) == 0)
                newest_ = param_id;
            tracks_.push_back({param_id});
        }
    };
    for (size_t layer = scene.layers.size(); layer-- > 0;) add_tracks(layer);
    add_tracks(std::nullopt);
}

void Tracks::sample(const Editor& editor, const Param& param, const TimeAxis& axis, Track& track) {
    const bool is_number = takes_numbers(param);
    const auto count = static_cast<int>(is_number ? axis.width : axis.width / 6) + 2;
    const auto value_at = [&](double column) {
        const double time_s =
            std::min(axis.start_s + axis.span_s * column / (count - 1), editor.span_s() - 1e-5);
        return value_of(param, editor.playback.timing().reduce(time_s));
    };
    if (!is_number) {
        for (int i = 0; i < count; ++i) track.colors.push_back(color_of(value_at(i)));
        return;
    }
    // A hit is brief, and would fall between two columns.
    const int steps = std::clamp(static_cast<int>(100 * axis.span_s / count), 1, 32);
    track.range = {HUGE_VAL, -HUGE_VAL};
    for (int i = 0; i < count; ++i) {
        const double first = track.numbers.emplace_back(std::get<double>(value_at(i)));
        Range spread{first, first};
        for (int step = 1; steps > 1 && step <= steps; ++step) {
            const double value = std::get<double>(value_at(i + 1.0 * step / steps));
            spread = {std::min(spread.least, value), std::max(spread.most, value)};
        }
        if (steps > 1) track.spreads.push_back(spread);
        track.range = {std::min(track.range.least, spread.least),
                       std::max(track.range.most, spread.most)};
    }
}

void Tracks::draw_label(Editor& editor, const Lane& lane) {
    const ParamId& param_id = lane.track.param_id;
    const float width = lane.axis.left - lane.corner.x - dp(12);
    ImGui::SetCursorScreenPos(lane.corner);
    if (ImGui::InvisibleButton("label", {width, lane_height() - dp(2)}))
        show_in_inspector(editor, param_id);
    const bool is_lit = ImGui::IsItemHovered() || param_id == editor.focus;
    text_at(lane.corner + ImVec2(dp(9), dp(4)), title_of(param_id.key),
            is_lit ? theme::accent : theme::text, width - dp(9));
    std::string value;
    if (takes_numbers(lane.param))
        value = fmt::format("{:.4g}", std::get<double>(editor.value_now(lane.param)));
    const float room = width - ImGui::CalcTextSize(value.c_str()).x;
    const std::string owner =
        param_id.layer ? name_of(editor.document.scene().layers[*param_id.layer]) : "Scene";
    text_at(lane.corner + ImVec2(dp(9), dp(22)), owner, theme::quiet, room - dp(16));
    text_at(lane.corner + ImVec2(room, dp(22)), value, theme::quiet);
}

void Tracks::draw_curve(const Lane& lane, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Track& track = lane.track;
    const auto x_of = [&](size_t index, size_t count) {
        return lane.axis.left +
               lane.axis.width * static_cast<float>(index) / static_cast<float>(count - 1);
    };
    for (size_t i = 1; i < track.colors.size(); ++i) {
        list.AddRectFilledMultiColor({x_of(i - 1, track.colors.size()), lane.top() + dp(4)},
                                     {x_of(i, track.colors.size()), lane.foot() - dp(4)},
                                     track.colors[i - 1], track.colors[i], track.colors[i],
                                     track.colors[i - 1]);
    }
    // A polyline's joins would overshoot at each hit.
    for (size_t i = 1; i < track.numbers.size(); ++i) {
        const ImVec2 from{x_of(i - 1, track.numbers.size()), lane.y_of(track.numbers[i - 1])};
        const ImVec2 to{x_of(i, track.numbers.size()), lane.y_of(track.numbers[i])};
        list.AddRectFilled(from, {to.x, lane.foot() + dp(4)}, with_alpha(color, 30));
        const Range spread = track.spreads.empty() ? Range{} : track.spreads[i - 1];
        const float top = lane.y_of(spread.most);
        const float foot = lane.y_of(spread.least);
        if (foot - top > 1.5F) {
            list.AddRectFilled({from.x, top}, {to.x, foot}, color);
        } else {
            list.AddLine(from, to, color, 1.3F);
        }
    }
}

// Time and value each stay as they are until the mouse has clearly gone their way.
void Tracks::drag_keyframe(Editor& editor, const Lane& lane, size_t index) {
    const ImVec2 moved = ImGui::GetMouseDragDelta(0, 0);
    const double* const start = std::get_if<double>(&drag_->keyframe.value);
    drag_->moves_time = drag_->moves_time || std::abs(moved.x) > dp(4);
    drag_->moves_value = start != nullptr && (drag_->moves_value || std::abs(moved.y) > dp(8));
    if (!drag_->moves_time && !drag_->moves_value) return;
    Keyframes keyframes = *editor.keyframes_of(lane.track.param_id);
    if (drag_->moves_time) {
        // It stays a frame clear of its neighbours, and within its own repeat of the loop.
        const Moment::Unit unit = drag_->keyframe.at.unit;
        const double frame_s = editor.playback.timing().fps.seconds(1);
        const TimeBase& time_base = editor.playback.scene().time_base;
        const double own_loop_s = time_base.repeats ? time_base.loop_s : 0;
        const double least_s = index > 0 ? editor.playing_time_of(keyframes[index - 1].at) + frame_s
                                         : editor.playing_time_of({0, unit});
        const double next_s = index + 1 < keyframes.size()
                                  ? editor.playing_time_of(keyframes[index + 1].at)
                              : own_loop_s > 0 ? editor.playing_time_of({0, unit}) + own_loop_s
                                               : HUGE_VAL;
        editor.move_playhead(std::max(
            least_s, std::min(lane.axis.time_at(ImGui::GetIO().MousePos.x), next_s - frame_s)));
        keyframes[index].at = editor.moment_now(unit);
    }
    if (drag_->moves_value) {
        // The mouse moves the value as it would move its slider.
        const SliderScale scale = slider_scale(lane.param);
        keyframes[index].value =
            scale.value_at(std::clamp<double>(scale.position_of(*start) - moved.y / dp(300), 0, 1));
    }
    editor.set(lane.track.param_id, keyframes);
}

void Tracks::draw_keyframe(Editor& editor, const Lane& lane, size_t index) {
    const ParamId& param_id = lane.track.param_id;
    const Keyframes& keyframes = *editor.keyframes_of(param_id);
    const Keyframe& keyframe = keyframes[index];
    const double time_s = editor.playing_time_of(keyframe.at);
    if (!lane.axis.shows(time_s)) return;
    const double* const number = std::get_if<double>(&keyframe.value);
    const ImVec2 centre{lane.axis.x_of(time_s), lane.y_of(number != nullptr ? *number : 0)};
    ImGui::SetCursorScreenPos(centre - ImVec2(dp(7), dp(7)));
    ImGui::InvisibleButton("diamond", {dp(14), dp(14)});
    const bool is_lit = ImGui::IsItemHovered() || editor.keyframe_now(keyframes) == index;
    draw_icon(Icon::solid_diamond, centre, is_lit ? theme::text : theme::keyframe);
    draw_icon(Icon::diamond, centre, theme::background);
    if (ImGui::IsItemHovered())
        tooltip(fmt::format("{} at {}\nDrag to change it; right-click for easing.",
                            to_toml(keyframe.value), to_string(keyframe.at)));
    if (ImGui::IsItemActivated()) {
        show_in_inspector(editor, param_id);
        editor.move_playhead(time_s);
        drag_ = {param_id, lane.range, keyframe};
    } else if (ImGui::IsItemActive() && drag_) {
        drag_keyframe(editor, lane, index);
    }
    if (ImGui::IsItemClicked(1)) ImGui::OpenPopup("keyframe");
    draw_keyframe_menu(editor, param_id, index);
}

void Tracks::draw_lane(Editor& editor, const Lane& lane) {
    const ParamId& param_id = lane.track.param_id;
    const Keyframes* const keyframes = editor.keyframes_of(param_id);
    const ImVec2 size{lane.axis.width, lane_height() - dp(2)};
    ImGui::GetWindowDrawList()->AddRectFilled(
        lane.corner, {lane.axis.left + size.x + dp(7), lane.corner.y + size.y},
        param_id == editor.focus ? theme::field : theme::panel, dp(5));
    draw_label(editor, lane);
    const bool follows_sound =
        std::holds_alternative<Follower>(*editor.document.written(param_id.layer, param_id.key));
    draw_curve(lane, keyframes != nullptr ? theme::keyframe
                     : follows_sound      ? theme::sound
                                          : theme::accent);
    // Of items that overlap, the first takes the mouse.
    for (size_t i = 0; keyframes != nullptr && i < keyframes->size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        draw_keyframe(editor, lane, i);
        ImGui::PopID();
    }
    ImGui::SetCursorScreenPos({lane.axis.left, lane.corner.y});
    ImGui::InvisibleButton("lane", size);
    if (!ImGui::IsItemActive()) return;
    editor.move_playhead(lane.axis.time_at(ImGui::GetIO().MousePos.x));
    if (keyframes != nullptr && ImGui::IsMouseDoubleClicked(0))
        editor.add_keyframe(param_id, editor.value_now(lane.param));
}

void Tracks::draw(Editor& editor, const TimeAxis& axis) {
    if (!ImGui::IsMouseDown(0)) drag_.reset();
    ImGui::BeginChild("tracks");
    if (tracks_.empty())
        text(
            "Nothing moves yet. Click the diamond beside a value to give it a keyframe, or click "
            "its name for more.",
            theme::quiet);
    const bool has_moved = std::exchange(sampled_axis_, axis) != axis;
    ImVec2 corner = ImGui::GetCursorScreenPos();
    for (Track& track : tracks_) {
        if (has_moved) track = {track.param_id};
        const bool is_held = drag_ && drag_->param_id == track.param_id;
        if (newest_ == track.param_id) ImGui::SetScrollFromPosY(corner.y - ImGui::GetWindowPos().y);
        ImGui::SetCursorScreenPos(corner);
        if (is_held || ImGui::IsRectVisible({axis.width, lane_height()})) {
            const Params params = params_of(editor.document.scene(), track.param_id.layer);
            const Param& param = *find_param(params, track.param_id.key);
            if (track.numbers.empty() && track.colors.empty()) sample(editor, param, axis, track);
            Range range = track.range;
            if (is_held)
                range = {std::min(range.least, drag_->range.least),
                         std::max(range.most, drag_->range.most)};
            ImGui::PushID(static_cast<int>(&track - tracks_.data()));
            draw_lane(editor, {track, param, axis, corner, range});
            ImGui::PopID();
        } else {
            ImGui::Dummy({0, lane_height() - dp(2)});
        }
        corner.y += lane_height();
    }
    newest_.reset();
    if (!tracks_.empty() && axis.shows(editor.playhead_s())) {
        const float x = std::floor(axis.x_of(editor.playhead_s()));
        ImGui::GetWindowDrawList()->AddRectFilled({x, 0}, {x + 1, corner.y - dp(2)},
                                                  with_alpha(theme::text, 170));
    }
    ImGui::EndChild();
}

}  // namespace starwheel
