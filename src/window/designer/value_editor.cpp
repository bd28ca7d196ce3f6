// A control for each type of parameter.
#include <fmt/format.h>

#include <cmath>

#include "base/color_syntax.h"
#include "base/slider.h"
#include "base/text.h"
#include "window/designer/editor.h"
#include "window/designer/widgets.h"

namespace starwheel {
namespace {

bool edit_number(const Param& param, double& number, float width) {
    const float box = dp(70);
    const SliderScale scale = slider_scale(param);
    const double before = number;
    auto share = static_cast<float>(scale.position_of(number));
    if (slider("slider", share, static_cast<float>(scale.position_of(0)),
               width - box - ImGui::GetStyle().ItemSpacing.x))
        number = scale.value_at(share);
    ImGui::SameLine();
    std::string digits = fmt::format("{:.{}g}", number, std::abs(number) < 1e4 ? 4 : 10);
    if (text_field("##number", digits, box, Commit::live))
        number = std::clamp(parse_number(replace_all(digits, ",", ".")).value_or(number),
                            param.range.least, param.range.most);
    if (number == before) return false;
    if (takes_whole_numbers(param)) number = std::round(number);
    return true;
}

bool pick_color(std::string& name) {
    ImVec4 color = ImGui::ColorConvertU32ToFloat4(packed_color(name));
    ImGui::SetNextItemWidth(dp(220));
    if (!ImGui::ColorPicker3("##picker", &color.x,
                             ImGuiColorEditFlags_NoSidePreview |
                                 ImGuiColorEditFlags_NoSmallPreview |
                                 ImGuiColorEditFlags_DisplayHex))
        return false;
    const auto level = [](float share) { return static_cast<uint8_t>(std::lround(255 * share)); };
    name = to_string(Color{level(color.x), level(color.y), level(color.z)});
    return true;
}

bool edit_color(std::string& name, float width) {
    const float box = dp(84);
    if (ImGui::ColorButton("swatch", ImGui::ColorConvertU32ToFloat4(packed_color(name)),
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                           {width - box - ImGui::GetStyle().ItemSpacing.x, 0})) {
        ImGui::OpenPopup("picker");
    }
    bool changed = false;
    if (ImGui::BeginPopup("picker")) {
        changed = pick_color(name);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    return text_field("##name", name, box) || changed;
}

bool edit_stop(const Param& param, Strings& names, size_t index) {
    if (!ImGui::BeginPopup("picker")) return false;
    bool changed = pick_color(names[index]);
    if (button("Remove this colour", static_cast<double>(names.size()) > param.range.least)) {
        names.erase(names.begin() + static_cast<ptrdiff_t>(index));
        changed = true;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return changed;
}

// A bar of the colours, with a stop under it for each.
bool edit_gradient(const Param& param, Strings& names, float width) {
    if (names.empty()) {
        if (!button("Add a colour")) return false;
        names.emplace_back("#ff7a18");
        return true;
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float bar = dp(20);
    const float pitch = width / static_cast<float>(names.size());
    const auto x_of = [&](size_t index) {
        return corner.x + pitch * (static_cast<float>(index) + 0.5F);
    };
    const auto mouse_index = [&](float offset) {
        const float at = (ImGui::GetIO().MousePos.x - corner.x) / pitch + offset;
        return static_cast<size_t>(
            std::clamp(at, 0.0F, static_cast<float>(names.size()) - 1 + 2 * offset));
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (size_t i = 0; i <= names.size(); ++i) {
        const ImU32 left = packed_color(names[std::max<size_t>(i, 1) - 1]);
        const ImU32 right = packed_color(names[std::min(i, names.size() - 1)]);
        list.AddRectFilledMultiColor({std::max(x_of(i) - pitch, corner.x), corner.y},
                                     {std::min(x_of(i), corner.x + width), corner.y + bar}, left,
                                     right, right, left);
        if (i == names.size()) break;
        const ImVec2 centre{x_of(i), corner.y + bar + dp(11)};
        list.AddCircleFilled(centre, std::min(dp(8), pitch / 2), theme::quiet);
        list.AddCircleFilled(centre, std::min(dp(8), pitch / 2) - dp(1), right);
    }

    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    bool changed = ImGui::InvisibleButton("bar", {width, bar}) &&
                   static_cast<double>(names.size()) < param.range.most;
    tooltip("Click to add a colour.");
    ImGui::InvisibleButton("stops", {width, dp(22)});
    ImGui::PopStyleVar();
    tooltip("Click to change or remove a colour. Drag to reorder.");
    static size_t held = 0;
    static bool was_dragged = false;
    if (changed) {
        const size_t at = mouse_index(0.5F);
        Color between;
        mix(*parse_color(names[std::max<size_t>(at, 1) - 1]),
            *parse_color(names[std::min(at, names.size() - 1)]), 0.5, between);
        names.insert(names.begin() + static_cast<ptrdiff_t>(at), to_string(between));
    } else if (ImGui::IsItemActivated()) {
        held = mouse_index(0);
        was_dragged = false;
    } else if (ImGui::IsItemActive() && mouse_index(0) != held) {
        const size_t from = std::exchange(held, mouse_index(0) > held ? held + 1 : held - 1);
        std::swap(names[from], names[held]);
        changed = was_dragged = true;
    } else if (ImGui::IsItemDeactivated() && !was_dragged) {
        ImGui::OpenPopup("picker");
    }
    ImGui::EndGroup();
    if (ImGui::IsPopupOpen("picker") && corner.y + dp(360) < ImGui::GetIO().DisplaySize.y)
        ImGui::SetNextWindowPos(corner + ImVec2(0, bar + dp(26)));
    return edit_stop(param, names, std::min(held, names.size() - 1)) || changed;
}

bool edit_channels(std::string& letters) {
    Channels channels = *parse_channels(letters);
    bool changed = ImGui::Checkbox("R", &channels.red);
    ImGui::SameLine();
    changed = ImGui::Checkbox("G", &channels.green) || changed;
    ImGui::SameLine();
    changed = ImGui::Checkbox("B", &channels.blue) || changed;
    letters = to_string(channels);
    return changed;
}

// The field has one line, so it shows line breaks as `--set` takes them.
bool edit_prose(const Param& param, Constant& value, float width) {
    std::string typed = replace_all(to_flag(param), "\n", "\\n");
    if (!text_field("##text", typed, width, Commit::prose)) return false;
    value = constant_from_flag(param, typed);
    return true;
}

template <class Field>
bool is(const Param& param) {
    return std::holds_alternative<Field*>(param.field);
}

}  // namespace

bool edit_value(const Param& param, Constant& value, float width) {
    auto* const words = std::get_if<std::string>(&value);
    if (is<bool>(param)) return ImGui::Checkbox("##flag", &std::get<bool>(value));
    if (is<Curve<Color>>(param)) return edit_color(*words, width);
    if (is<Channels>(param)) return edit_channels(*words);
    if (param.editor_hint == EditorHint::prose) return edit_prose(param, value, width);
    if (is<std::string>(param)) return text_field("##text", *words, width);
    if (takes_colors(param)) {
        if (words != nullptr) value = split_colors(*words);
        return edit_gradient(param, std::get<Strings>(value), width);
    }
    if (is<Choice>(param)) {
        auto index =
            static_cast<size_t>(std::ranges::find(param.choices, *words) - param.choices.begin());
        const bool changed = choose("##choice", index, param.choices, width);
        *words = param.choices[index];
        return changed;
    }
    if (param.range.most > param.range.least && param.editor_hint != EditorHint::code)
        return edit_number(param, std::get<double>(value), width);
    std::string written = words != nullptr ? *words : to_toml(value);
    if (!text_field("##written", written, width)) return false;
    value = constant_from_flag(param, written);
    return true;
}

}  // namespace starwheel
