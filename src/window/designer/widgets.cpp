#include "window/designer/widgets.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/color_syntax.h"
#include "base/text.h"

namespace starwheel {

void draw_icon(Icon icon, ImVec2 centre, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float unit = dp(16) / 16;
    const auto at = [&](float x, float y) { return centre + ImVec2(x * unit, y * unit); };
    const auto stroke = [&](std::initializer_list<ImVec2> points) {
        list.AddPolyline(points.begin(), static_cast<int>(points.size()), color, 0, 1.5F * unit);
    };
    switch (icon) {
        case Icon::play:
            return list.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), color);
        case Icon::pause:
            list.AddRectFilled(at(-5, -6), at(-1, 6), color);
            return list.AddRectFilled(at(1, -6), at(5, 6), color);
        case Icon::solo:
            list.AddCircle(centre, 5.5F * unit, color, 0, 1.3F * unit);
            return list.AddCircleFilled(centre, 2.2F * unit, color);
        case Icon::folder:
            return stroke(
                {at(-6, 5), at(-6, -5), at(-2, -5), at(0, -3), at(6, -3), at(6, 5), at(-6.5F, 5)});
        case Icon::picture:
            list.AddRect(at(-16, -12), at(16, 12), color, 3 * unit, 0, 1.5F * unit);
            list.AddCircleFilled(at(8, -5), 2.5F * unit, color);
            return stroke({at(-13, 8), at(-5, -2), at(1, 5), at(5, 2), at(12, 8)});
        case Icon::speaker:
        case Icon::muted:
            list.AddRectFilled(at(-7, -2), at(-3, 3), color);
            list.AddTriangleFilled(at(-6, 0.5F), at(0, -5), at(0, 6), color);
            if (icon == Icon::speaker)
                return list.AddBezierQuadratic(at(3, -4), at(8, 0.5F), at(3, 5), color,
                                               1.4F * unit);
            stroke({at(2.5F, -2), at(7.5F, 3)});
            return stroke({at(7.5F, -2), at(2.5F, 3)});
        case Icon::down:
            return stroke({at(-4.5F, -2), at(0, 2.5F), at(4.5F, -2)});
        case Icon::cross:
            stroke({at(-4, -4), at(4, 4)});
            return stroke({at(4, -4), at(-4, 4)});
        case Icon::plus:
            stroke({at(-5, 0), at(5, 0)});
            return stroke({at(0, -5), at(0, 5)});
        case Icon::copy:
            stroke({at(-2, -5), at(5, -5), at(5, 2)});
            return list.AddRect(at(-5, -2), at(2.5F, 5.5F), color, 0, 0, 1.3F * unit);
        case Icon::eye:
        case Icon::shut_eye:
            list.AddBezierQuadratic(at(-7, 0), at(0, 8), at(7, 0), color, 1.3F * unit);
            if (icon == Icon::shut_eye) return;
            list.AddBezierQuadratic(at(-7, 0), at(0, -8), at(7, 0), color, 1.3F * unit);
            return list.AddCircleFilled(centre, 2.2F * unit, color);
        case Icon::diamond:
            return list.AddQuad(at(0, -5), at(5, 0), at(0, 5), at(-5, 0), color, 1.2F * unit);
        case Icon::solid_diamond:
            return list.AddQuadFilled(at(0, -6), at(6, 0), at(0, 6), at(-6, 0), color);
    }
}

bool icon_button(const char* id, Icon icon, std::string_view tip, ImU32 color, bool enabled) {
    const float side = ImGui::GetFrameHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool pressed = ImGui::InvisibleButton(id, {side, side}) && enabled;
    if (enabled && ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(side, side), theme::line,
                                                  dp(5));
    draw_icon(icon, corner + ImVec2(side / 2, side / 2), enabled ? color : theme::line);
    tooltip(tip);
    return pressed;
}

bool button(const char* label, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(label);
    ImGui::EndDisabled();
    return pressed;
}

bool main_button(const char* label, bool enabled) {
    ImGui::PushStyleColor(ImGuiCol_Button, theme::strong_accent);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, theme::accent);
    const bool pressed = button(label, enabled);
    ImGui::PopStyleColor(2);
    return pressed;
}

bool toggle_button(const char* label, bool is_on, std::string_view tip) {
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? theme::hovered : 0);
    ImGui::PushStyleColor(ImGuiCol_Text, is_on ? theme::text : theme::quiet);
    const bool pressed = ImGui::Button(label);
    ImGui::PopStyleColor(2);
    tooltip(tip);
    return pressed;
}

void tooltip(std::string_view words) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive() || words.empty()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(dp(340));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool slider(const char* id, float& share, float origin, float width) {
    const float height = ImGui::GetFrameHeight();
    const float knob = dp(6);
    const ImVec2 start = ImGui::GetCursorScreenPos() + ImVec2(knob, std::floor(height / 2));
    const float length = width - 2 * knob;
    ImGui::InvisibleButton(id, {width, height});
    const ImGuiIO& io = ImGui::GetIO();
    const bool moved = ImGui::IsItemActivated() || (ImGui::IsItemActive() && io.MouseDelta.x != 0);
    if (moved) share = std::clamp((io.MousePos.x - start.x) / length, 0.0F, 1.0F);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto bar = [&](float from, float to, ImU32 color) {
        list.AddRectFilled(start + ImVec2(from * length, -dp(2)),
                           start + ImVec2(to * length, dp(2)), color, dp(2));
    };
    bar(0, 1, theme::hovered);
    bar(std::min(origin, share), std::max(origin, share), theme::strong_accent);
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    list.AddCircleFilled(start + ImVec2(share * length, 0), knob,
                         lit ? theme::text : theme::accent);
    return moved;
}

bool text_field(const char* id, std::string& words, float width, Commit commit, const char* hint) {
    const bool live = commit != Commit::on_leaving;
    const bool selects = commit != Commit::prose;
    // What is being typed must outlive the frame in which its field is left.
    struct Typing {
        std::string before;
        std::string now;
    };
    static std::map<ImGuiID, Typing> fields;
    const auto typing = fields.find(ImGui::GetID(id));
    const bool was_active = typing != fields.end();
    const std::string before = was_active ? typing->second.before : words;
    std::string buffer = was_active ? typing->second.now : words;
    buffer.resize(buffer.size() + 4096);
    ImGui::SetNextItemWidth(width);
    const bool edited = ImGui::InputTextWithHint(id, hint, buffer.data(), buffer.size(),
                                                 selects ? ImGuiInputTextFlags_AutoSelectAll : 0);
    buffer.resize(buffer.find('\0'));
    if (ImGui::IsItemActive()) {
        fields[ImGui::GetID(id)] = {before, buffer};
    } else if (was_active) {
        fields.erase(typing);
    }
    if (live ? !edited : ImGui::IsItemActive() || buffer == before) return false;
    words = buffer;
    return true;
}

bool begin_list(const char* id, const std::string& current, float width) {
    const ImVec2 arrow =
        ImGui::GetCursorScreenPos() + ImVec2(width - dp(14), ImGui::GetFrameHeight() / 2);
    ImGui::SetNextItemWidth(width);
    // The list's own window is the current one while it is open, so the arrow is left out then.
    if (ImGui::BeginCombo(id, current.c_str(),
                          ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLargest))
        return true;
    draw_icon(Icon::down, arrow, theme::quiet);
    return false;
}

bool choose(const char* id, size_t& index, std::span<const std::string_view> names, float width) {
    const size_t before = index;
    if (!begin_list(id, std::string(names[index]), width)) return false;
    for (size_t i = 0; i < names.size(); ++i) {
        if (ImGui::Selectable(std::string(names[i]).c_str(), i == index)) index = i;
    }
    ImGui::EndCombo();
    return index != before;
}

bool begin_dialog(const char* title, float width) {
    if (!ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({size.x / 2, size.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(9));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {dp(22), dp(18)});
    const bool is_open = ImGui::BeginPopupModal(
        title, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(3);
    if (!is_open) return false;
    heading(title);
    ImGui::Dummy({0, dp(2)});
    return true;
}

Answer end_dialog(const char* yes, const char* no, bool enabled, bool entered) {
    const auto width_of = [](const char* label) {
        const ImGuiStyle& style = ImGui::GetStyle();
        return label == nullptr
                   ? 0
                   : ImGui::CalcTextSize(label).x + 2 * style.FramePadding.x + style.ItemSpacing.x;
    };
    ImGui::Dummy({0, dp(6)});
    align_right(width_of(yes) + width_of(no) + width_of("Cancel") -
                ImGui::GetStyle().ItemSpacing.x);
    Answer answer = Answer::none_yet;
    if (no != nullptr) {
        if (button(no)) answer = Answer::no;
        ImGui::SameLine();
    }
    if (button("Cancel")) answer = Answer::cancel;
    ImGui::SameLine();
    if (main_button(yes, enabled) || (entered && enabled)) answer = Answer::yes;
    if (answer != Answer::none_yet) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return answer;
}

Answer ask(const char* title, std::string_view question, const char* yes, const char* no,
           bool entered) {
    if (!begin_dialog(title, dp(420))) return Answer::none_yet;
    ImGui::PushTextWrapPos();
    text(question, theme::quiet);
    ImGui::PopTextWrapPos();
    return end_dialog(yes, no, true, entered);
}

std::string title_of(std::string_view key) {
    std::string words =
        replace_all(replace_all(replace_all(key, "_", " "), "color", "colour"), "center", "centre");
    words[0] = static_cast<char>(std::toupper(words[0]));
    return words;
}

ImU32 packed_color(const std::string& name) {
    const Color color = *parse_color(name);
    return IM_COL32(color.red, color.green, color.blue, 255);
}

void align_right(float width) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

}  // namespace starwheel
