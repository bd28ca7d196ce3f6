#include "window/designer/thumbnails.h"

#include "assets/scene_file.h"
#include "engine/renderer.h"
#include "raster/convert.h"

namespace starwheel {

SDL_Texture* Thumbnails::get(const std::string& name, const std::function<Image()>& make) {
    if (const auto known = textures_.find(name); known != textures_.end())
        return known->second.texture();
    if (std::exchange(has_made_one_, true)) return nullptr;
    StreamingTexture& texture = textures_[name];
    const Image image = make();
    if (image.size.area() == 0) return nullptr;
    texture.update(renderer_, image, /*has_alpha=*/true);
    SDL_SetTextureScaleMode(texture.texture(), SDL_ScaleModeLinear);
    return texture.texture();
}

ImVec2 thumbnail_size() {
    return {dp(120), dp(68)};
}

// It is drawn at twice the size, so that small stars survive.
Image thumbnail_of(Result<Scene> scene) {
    if (!scene || Assets().prepare(*scene)) return {};
    const ImVec2 size = thumbnail_size();
    const Size pixels{2 * static_cast<int>(size.x), 2 * static_cast<int>(size.y)};
    // A classic's stars are single pixels, so it shows the middle of its own screen.
    const bool is_classic = timing_of(*scene).has_native_size();
    Renderer renderer(is_classic ? *scene : scene->at_size(pixels), {.coarse = true});
    const Timing& timing = renderer.timing();
    Frame frame;
    renderer.draw(is_classic ? 3 : 0.45 * std::max(timing.loop_s(), timing.duration_s), frame);
    const Size whole = frame.image().size;
    Image shown{is_classic ? Size{std::min(pixels.width / 2, whole.width),
                                  std::min(pixels.height / 2, whole.height)}
                           : pixels};
    crop(frame.image().pixels.data(), whole.width,
         {(whole.width - shown.size.width) / 2, (whole.height - shown.size.height) / 2, shown.size},
         shown.pixels.data());
    return shown;
}

bool thumbnail_button(std::string_view name, SDL_Texture* texture) {
    const ImVec2 size = thumbnail_size();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool pressed =
        ImGui::InvisibleButton(std::string(name).c_str(), size + ImVec2(0, dp(24)));
    const bool lit = ImGui::IsItemHovered();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (texture != nullptr) {
        list.AddImageRounded(id_of(texture), corner, corner + size, {0, 0}, {1, 1}, IM_COL32_WHITE,
                             dp(5));
    } else {
        list.AddRectFilled(corner, corner + size, theme::background, dp(5));
    }
    list.AddRect(corner, corner + size, lit ? theme::accent : theme::hovered, dp(5));
    text_at(corner + ImVec2(dp(2), size.y + dp(4)), name, lit ? theme::text : theme::quiet, size.x);
    return pressed;
}

}  // namespace starwheel
