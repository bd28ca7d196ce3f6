#include "window/designer/preview.h"

#include <cmath>

#include "window/designer/widgets.h"

namespace starwheel {

void Preview::lay_out(Editor& editor, ImVec2 room) {
    const Size shape = timing_of(sized_for_video(editor.playback.scene())).size;
    const Size fitted = fitted_within(shape, {static_cast<int>(std::max(room.x, 1.0F)),
                                              static_cast<int>(std::max(room.y, 1.0F))});
    const ImVec2 start = ImGui::GetCursorScreenPos();
    size_ = {static_cast<float>(fitted.width), static_cast<float>(fitted.height)};
    corner_ = {std::floor(start.x + (room.x - size_.x) / 2),
               std::floor(start.y + (room.y - size_.y) / 2)};
    ImGui::GetWindowDrawList()->AddRect(corner_ - ImVec2(1, 1), corner_ + size_ + ImVec2(1, 1),
                                        theme::field);
    ImGui::SetCursorScreenPos(corner_);
    ImGui::InvisibleButton("picture", size_);
    if (editor.layer) drag_centre(editor);
    ImGui::SetCursorScreenPos(start);
    ImGui::Dummy(room);
}

void Preview::drag_centre(Editor& editor) const {
    const Params params = editor.document.scene().layers[*editor.layer].params();
    const Param* const across = find_param(params, "center_x");
    const Param* const down = find_param(params, "center_y");
    if (across == nullptr || !(ImGui::IsItemHovered() || ImGui::IsItemActive())) return;
    const auto share = [&](const Param& param) {
        return static_cast<float>(std::get<double>(value_of(param, editor.now_s())));
    };
    const ImVec2 centre = corner_ + ImVec2(share(*across) * size_.x, share(*down) * size_.y);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(centre, dp(13), IM_COL32(0, 0, 0, 170), 0, dp(4));
    list.AddCircle(centre, dp(13), theme::text, 0, 1.5F);
    draw_icon(Icon::plus, centre, theme::text);
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 2)) return;
    const auto set = [&](const Param& param, float at) {
        const double value = std::abs(at - 0.5F) < 0.006F ? 0.5 : std::round(1000.0 * at) / 1000;
        editor.set_now({editor.layer, std::string(param.key)},
                       std::clamp(value, param.range.least, param.range.most));
    };
    const ImVec2 mouse = ImGui::GetIO().MousePos - corner_;
    set(*across, mouse.x / size_.x);
    set(*down, mouse.y / size_.y);
}

void Preview::paint(Editor& editor, Display& display) {
    const float density = static_cast<float>(display.pixels().width) / ImGui::GetIO().DisplaySize.x;
    const auto pixels = [&](float points) {
        return static_cast<int>(std::lround(points * density));
    };
    const SDL_Rect place{pixels(corner_.x), pixels(corner_.y), pixels(size_.x), pixels(size_.y)};
    editor.playback.resize({place.w, place.h});
    if (editor.playback.draw()) texture_.update(display.renderer(), editor.playback.image());
    SDL_RenderCopy(display.renderer(), texture_.texture(), nullptr, &place);
}

}  // namespace starwheel
