// The list of layers, and the menu that adds one.
#include <cmath>

#include "scene/layer_edit.h"
#include "window/designer/editor.h"
#include "window/designer/widgets.h"

namespace starwheel {
namespace {

constexpr int buttons_on_right = 3;

float row_pitch() {
    return ImGui::GetFrameHeight() + dp(2);
}

// A row that selects, with room for buttons at both ends. It leaves the cursor at its start.
bool layer_row(bool is_selected, std::string_view name, std::string_view detail, bool is_dim) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float side = ImGui::GetFrameHeight();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, side};
    const float width = size.x - (buttons_on_right + 1) * side;
    ImGui::SetCursorScreenPos(corner + ImVec2(side, 0));
    ImGui::InvisibleButton("row", {width, side});
    if (is_selected || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, corner + size, is_selected ? theme::hovered : theme::field, dp(5));
    const ImVec2 start = corner + ImVec2(side + dp(6), ImGui::GetStyle().FramePadding.y);
    const float taken = ImGui::CalcTextSize(name.data(), name.data() + name.size()).x + dp(8);
    text_at(start, name, is_dim ? theme::quiet : theme::text, width - dp(6));
    if (detail != name)
        text_at(start + ImVec2(taken, 0), detail, theme::quiet,
                std::max(width - dp(6) - taken, 0.0F));
    ImGui::SetCursorScreenPos(corner);
    return ImGui::IsItemActivated();
}

// Follows a drag of the row just drawn, and moves its layer when it is dropped.
void drag_layer(Editor& editor, size_t index) {
    const bool is_dropped = ImGui::IsItemDeactivated();
    if (!ImGui::IsItemActive() && !is_dropped) return;
    const float top = ImGui::GetItemRectMin().y;
    const float mouse_y = ImGui::GetIO().MousePos.y;
    const auto last = static_cast<float>(editor.document.scene().layers.size() - 1);
    // The nearest layer is listed first, so the index falls as the mouse goes down.
    const auto own = static_cast<float>(index);
    const float target = std::clamp(own - std::floor((mouse_y - top) / row_pitch()), 0.0F, last);
    if (target == own) return;
    if (is_dropped) {
        const auto to = static_cast<size_t>(target);
        editor.then([=](const Scene& before) { return with_layer_moved(before, index, to); });
        editor.layer = to;
        return;
    }
    const ImVec2 window = ImGui::GetWindowPos();
    const float y = top + (own - target) * row_pitch() + (target < own ? row_pitch() - dp(2) : 0);
    ImGui::GetForegroundDrawList()->AddRectFilled(
        {window.x, y - dp(1)}, {window.x + ImGui::GetWindowWidth(), y + dp(1)}, theme::accent);
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    const float outside =
        mouse_y - std::clamp(mouse_y, window.y, window.y + ImGui::GetWindowHeight());
    ImGui::SetScrollY(ImGui::GetScrollY() + outside / 4);
}

void draw_layer(Editor& editor, size_t index) {
    const Scene& scene = editor.document.scene();
    const Layer& layer = scene.layers[index];
    const bool is_solo = editor.solo == index;
    const bool is_dim = editor.solo ? !is_solo : layer.hidden;
    if (layer_row(editor.layer == index, layer_label(scene, index), layer.effect_name(), is_dim))
        editor.layer = index;
    drag_layer(editor, index);
    if (icon_button("shown", layer.hidden ? Icon::shut_eye : Icon::eye,
                    layer.hidden ? "Show" : "Hide"))
        editor.set({index, "hidden"},
                   layer.hidden ? std::nullopt : std::optional<Literal>(Constant(true)));
    ImGui::SameLine();
    align_right(buttons_on_right * ImGui::GetFrameHeight());
    if (icon_button("solo", Icon::solo,
                    is_solo ? "Show all layers again" : "Solo: preview this layer alone",
                    is_solo ? theme::keyframe : theme::quiet, layer.effect->lens() == nullptr))
        editor.solo = is_solo ? std::nullopt : std::optional(index);
    ImGui::SameLine(0, 0);
    if (icon_button("duplicate", Icon::copy, "Duplicate (Ctrl+D)", theme::quiet,
                    scene.is_composable() && layer.effect->lens() == nullptr))
        duplicate_layer(editor, index);
    ImGui::SameLine(0, 0);
    if (icon_button("remove", Icon::cross, "Remove"))
        editor.then([=](const Scene& before) { return without_layer(before, index); });
}

// The key of the file without which the effect cannot be drawn, if it has one.
std::optional<std::string> required_file_of(std::string_view effect) {
    const auto names = effect_names();
    Polymorphic<Effect> made =
        make_effect(static_cast<size_t>(std::ranges::find(names, effect) - names.begin()));
    for (const Param& param : made->params()) {
        if (param.editor_hint == EditorHint::required_file) return std::string(param.key);
    }
    return std::nullopt;
}

void add_layer(Editor& editor, std::string_view effect) {
    const size_t index = index_of_new_layer(editor.document.scene(), effect);
    const SceneEdit add = [=](const Scene& before) { return with_layer_added(before, effect); };
    editor.solo.reset();
    if (const auto key = required_file_of(effect)) {
        editor.wants_file = FileRequest{{index, *key}, add};
    } else {
        editor.then(add);
        editor.layer = index;
    }
}

// Such an effect is shown only to those who ask for it.
bool has_stripes(std::string_view effect) {
    const Preset* const namesake = find_preset(effect);
    return namesake != nullptr && namesake->has_stripes;
}

// The effect as a new layer starts out. A lens is given some stars to act on.
Image preview_of(std::string_view effect) {
    if (has_stripes(effect)) return {};
    Result<Scene> scene = with_layer_added(DocumentFile::untitled().scene(), effect);
    if (scene && scene->layers.front().effect->lens() != nullptr)
        scene = with_layer_added(*scene, "polar");
    return thumbnail_of(scene);
}

void draw_add_menu(Editor& editor) {
    constexpr size_t columns = 4;
    ImGui::SetNextWindowPos(ImGui::GetItemRectMax() + ImVec2(0, dp(6)), ImGuiCond_Always, {1, 0});
    if (!ImGui::BeginPopup("add")) return;
    size_t count = 0;
    for (const std::string_view effect : addable_effects(editor.document.scene())) {
        if (count++ % columns != 0) ImGui::SameLine();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        SDL_Texture* const texture = editor.thumbnails.get("effect " + std::string(effect),
                                                           [&] { return preview_of(effect); });
        if (thumbnail_button(effect, texture)) {
            add_layer(editor, effect);
            ImGui::CloseCurrentPopup();
        }
        if (has_stripes(effect))
            text_at(corner + ImVec2(dp(16), dp(26)), "Strong stripes", theme::quiet);
        if (texture == nullptr && required_file_of(effect))
            draw_icon(Icon::picture,
                      corner + ImVec2(thumbnail_size().x / 2, thumbnail_size().y / 2),
                      theme::quiet);
    }
    ImGui::EndPopup();
}

}  // namespace

void duplicate_layer(Editor& editor, size_t index) {
    editor.then([=](const Scene& before) { return with_layer_duplicated(before, index); });
    editor.layer = index + 1;
}

void draw_layer_list(Editor& editor) {
    const size_t count = editor.document.scene().layers.size();
    ImGui::AlignTextToFramePadding();
    heading("Layers");
    if (count > 1) {
        ImGui::SameLine();
        text("drag to reorder", theme::quiet);
    }
    ImGui::SameLine();
    align_right(ImGui::CalcTextSize("Add").x + 2 * ImGui::GetStyle().FramePadding.x);
    if (button("Add", editor.document.scene().is_composable()) ||
        std::exchange(editor.wants_add_menu, false))
        ImGui::OpenPopup("add");
    draw_add_menu(editor);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float height = row_pitch() * static_cast<float>(std::min<size_t>(count, 7));
    if (count > 0) {
        ImGui::BeginChild("layers", {0, height});
        const ImVec2 top = ImGui::GetCursorScreenPos();
        // The nearest is on top, and the scene's own background under all.
        for (size_t index = count; index-- > 0;) {
            ImGui::SetCursorScreenPos(
                top + ImVec2(0, row_pitch() * static_cast<float>(count - 1 - index)));
            ImGui::PushID(static_cast<int>(index));
            draw_layer(editor, index);
            ImGui::PopID();
        }
        ImGui::EndChild();
    }
    ImGui::SetCursorScreenPos(corner + ImVec2(0, height));
    if (layer_row(!editor.layer, "Scene", "loop, song, size and background", false))
        editor.layer.reset();
    ImGui::Dummy({0, row_pitch()});
}

}  // namespace starwheel
