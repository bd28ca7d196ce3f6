// The presets' thumbnails, in a row that scrolls.
#include "window/designer/editor.h"
#include "window/designer/widgets.h"

namespace starwheel {

const Preset* draw_preset_strip(Thumbnails& thumbnails) {
    const Preset* clicked = nullptr;
    ImGui::BeginChild("presets", {0, 0}, false,
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsWindowHovered())
        ImGui::SetScrollX(ImGui::GetScrollX() -
                          thumbnail_size().x * (io.MouseWheel + io.MouseWheelH));
    for (const Preset& preset : presets()) {
        if (preset.has_stripes) continue;
        const auto make = [&] { return thumbnail_of(read_preset(preset.name)); };
        SDL_Texture* const texture =
            ImGui::IsRectVisible(thumbnail_size())
                ? thumbnails.get("preset " + std::string(preset.name), make)
                : nullptr;
        if (thumbnail_button(preset.name, texture)) clicked = &preset;
        tooltip(preset.description());
        ImGui::SameLine();
    }
    ImGui::EndChild();
    return clicked;
}

}  // namespace starwheel
