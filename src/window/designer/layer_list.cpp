#include "scene/layer_edit.h"
#include "window/designer/editor.h"
#include "window/designer/widgets.h"

namespace starwheel {
namespace {

// A row that selects, with room for other items on top. It leaves the cursor at its start.
bool row(bool is_selected) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    const float side = ImGui::GetFrameHeight();
    ImGui::SetCursorScreenPos(corner + ImVec2(side, 0));
    const bool pressed = ImGui::InvisibleButton("row", {size.x - 5 * side, size.y});
    if (is_selected || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, corner + size, is_selected ? theme::hovered : theme::field, dp(5));
    ImGui::SetCursorScreenPos(corner);
    return pressed;
}

void draw_layer(Editor& editor, size_t index) {
    const Scene& scene = editor.document.scene();
    const Layer& layer = scene.layers[index];
    if (row(editor.layer == index)) editor.layer = index;
    if (icon_button("shown", layer.hidden ? Icon::shut_eye : Icon::eye,
                    layer.hidden ? "Show" : "Hide"))
        editor.set({index, "hidden"},
                   layer.hidden ? std::nullopt : std::optional<Literal>(Constant(true)));
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(layer_label(scene, index).substr(0, 24), layer.hidden ? theme::quiet : theme::text);
    ImGui::SameLine();
    text(layer.effect_name(), theme::quiet);
    ImGui::SameLine();
    align_right(4 * ImGui::GetFrameHeight());
    if (icon_button("duplicate", Icon::copy, "Duplicate", theme::quiet, scene.is_composable())) {
        editor.edit = [=](const Scene& before) { return with_layer_duplicated(before, index); };
        editor.layer = index + 1;
    }
    ImGui::SameLine(0, 0);
    const auto move_to = [&](size_t other) {
        editor.edit = [=](const Scene& before) { return with_layer_moved(before, index, other); };
        editor.layer = other;
    };
    if (icon_button("up", Icon::up, "Bring forward", theme::quiet, index + 1 < scene.layers.size()))
        move_to(index + 1);
    ImGui::SameLine(0, 0);
    if (icon_button("down", Icon::down, "Send back", theme::quiet, index > 0)) move_to(index - 1);
    ImGui::SameLine(0, 0);
    if (icon_button("remove", Icon::cross, "Remove"))
        editor.edit = [=](const Scene& before) { return without_layer(before, index); };
}

void add_layer(Editor& editor, std::string_view effect) {
    auto added = with_layer_added(editor.document.scene(), effect);
    editor.edit = [added](const Scene& /*before*/) { return added; };
    if (!added) return;
    editor.layer = index_of_new_layer(editor.document.scene(), effect);
    for (const Param& param : added->layers[*editor.layer].params()) {
        if (param.editor_hint == EditorHint::required_file)
            editor.wants_file = {editor.layer, std::string(param.key)};
    }
}

void draw_add_menu(Editor& editor) {
    if (!ImGui::BeginPopup("add")) return;
    for (const std::string_view effect : addable_effects(editor.document.scene())) {
        if (ImGui::MenuItem(std::string(effect).c_str())) add_layer(editor, effect);
    }
    ImGui::EndPopup();
}

}  // namespace

void draw_layer_list(Editor& editor) {
    const size_t count = editor.document.scene().layers.size();
    ImGui::AlignTextToFramePadding();
    heading("Layers");
    ImGui::SameLine();
    align_right(ImGui::CalcTextSize("Add").x + 2 * ImGui::GetStyle().FramePadding.x);
    if (button("Add", editor.document.scene().is_composable())) ImGui::OpenPopup("add");
    draw_add_menu(editor);

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {dp(8), dp(2)});
    ImGui::BeginChild("layers", {0, ImGui::GetFrameHeightWithSpacing() *
                                        static_cast<float>(std::min<size_t>(count + 1, 7))});
    ImGui::PopStyleVar();
    // The nearest is on top, and the scene's own background under all.
    for (size_t index = count; index-- > 0;) {
        ImGui::PushID(static_cast<int>(index));
        draw_layer(editor, index);
        ImGui::PopID();
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() - dp(4));
    }
    if (row(!editor.layer)) editor.layer.reset();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetFrameHeight() + dp(8));
    ImGui::AlignTextToFramePadding();
    text("Scene");
    ImGui::SameLine();
    text("loop, size and background", theme::quiet);
    ImGui::EndChild();
}

}  // namespace starwheel
