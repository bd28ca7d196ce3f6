#include "window/designer/gallery.h"

#include "assets/scene_file.h"
#include "engine/renderer.h"
#include "raster/convert.h"
#include "window/designer/widgets.h"

namespace starwheel {
namespace {

// At twice the size, so that small stars survive.
void make_thumbnail(const Preset& preset, ImVec2 size, Display& display,
                    StreamingTexture& texture) {
    auto scene = read_preset(preset.name);
    if (preset.has_stripes || Assets().prepare(*scene)) return;
    const Size pixels{2 * static_cast<int>(size.x), 2 * static_cast<int>(size.y)};
    // A classic's stars are single pixels, so it shows the middle of its own screen.
    const bool is_classic = timing_of(*scene).has_native_size();
    Renderer renderer(is_classic ? *scene : scene->at_size(pixels), {.coarse = true});
    Frame frame;
    renderer.draw(is_classic ? 3 : 0.45 * renderer.timing().loop_s(), frame);
    const Size whole = frame.image().size;
    Image shown{is_classic ? Size{std::min(pixels.width / 2, whole.width),
                                  std::min(pixels.height / 2, whole.height)}
                           : pixels};
    crop(frame.image().pixels.data(), whole.width,
         {(whole.width - shown.size.width) / 2, (whole.height - shown.size.height) / 2, shown.size},
         shown.pixels.data());
    texture.update(display.renderer(), shown);
    SDL_SetTextureScaleMode(texture.texture(), SDL_ScaleModeLinear);
}

}  // namespace

float Gallery::height() {
    return dp(108);
}

const Preset* Gallery::draw(Display& display) {
    const ImVec2 size{dp(120), dp(68)};
    if (!is_complete()) {
        const Preset& next = presets()[thumbnails_.size()];
        make_thumbnail(next, size, display, thumbnails_.emplace_back());
    }
    const Preset* clicked = nullptr;
    ImGui::BeginChild("gallery", {0, height()}, false,
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    if (ImGui::IsWindowHovered())
        ImGui::SetScrollX(ImGui::GetScrollX() -
                          size.x * (ImGui::GetIO().MouseWheel + ImGui::GetIO().MouseWheelH));
    for (size_t i = 0; i < thumbnails_.size(); ++i) {
        const Preset& preset = presets()[i];
        if (thumbnails_[i].texture() == nullptr) continue;
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const std::string name(preset.name);
        if (ImGui::InvisibleButton(name.c_str(), size + ImVec2(0, dp(24)))) clicked = &preset;
        tooltip(preset.description());
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const bool lit = ImGui::IsItemHovered();
        list.AddImageRounded(id_of(thumbnails_[i].texture()), corner, corner + size, {0, 0}, {1, 1},
                             IM_COL32_WHITE, dp(5));
        list.AddRect(corner, corner + size, lit ? theme::accent : theme::hovered, dp(5));
        list.AddText(corner + ImVec2(dp(2), size.y + dp(4)), lit ? theme::text : theme::quiet,
                     name.c_str());
        ImGui::SameLine();
    }
    ImGui::EndChild();
    return clicked;
}

}  // namespace starwheel
