#include "window/designer/preview.h"

#include <cmath>

#include "window/designer/widgets.h"

namespace starwheel {
namespace {

// Its greys are dark, so that faint stars still show.
void paint_checkerboard(SDL_Renderer* renderer, const SDL_Rect& place, int side) {
    std::vector<SDL_Rect> squares;
    for (int y = 0; y < place.h; y += side) {
        for (int x = y / side % 2 * side; x < place.w; x += 2 * side)
            squares.push_back({place.x + x, place.y + y, std::min(side, place.w - x),
                               std::min(side, place.h - y)});
    }
    SDL_SetRenderDrawColor(renderer, 58, 58, 58, 255);
    SDL_RenderFillRect(renderer, &place);
    SDL_SetRenderDrawColor(renderer, 82, 82, 82, 255);
    SDL_RenderFillRects(renderer, squares.data(), static_cast<int>(squares.size()));
}

}  // namespace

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
    if (shows_safe_areas_) draw_safe_areas();
    handles_.draw(editor);
    if (editor.document.scene().layers.empty()) {
        constexpr const char* hint = "Add a layer, or start from a preset below";
        text_at(corner_ + ImVec2((size_.x - ImGui::CalcTextSize(hint).x) / 2, size_.y / 2), hint,
                theme::quiet);
    }
    ImGui::SetCursorScreenPos(start);
    ImGui::Dummy(room);
}

void Preview::draw_view_buttons() {
    const ImGuiStyle& style = ImGui::GetStyle();
    align_right(ImGui::CalcTextSize("Safe areasCheckerboard").x + 4 * style.FramePadding.x +
                style.ItemSpacing.x);
    if (toggle_button("Safe areas", shows_safe_areas_,
                      "Guides for action (93%) and titles (90%), and the middle that a phone's "
                      "vertical crop keeps"))
        shows_safe_areas_ = !shows_safe_areas_;
    ImGui::SameLine();
    if (toggle_button("Checkerboard", shows_checkerboard_,
                      "Shows the scene as a transparent export has it"))
        shows_checkerboard_ = !shows_checkerboard_;
}

void Preview::draw_safe_areas() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto guide = [&](float across, float down, std::string_view name) {
        const ImVec2 margin{std::round(size_.x * (1 - across) / 2),
                            std::round(size_.y * (1 - down) / 2)};
        list.AddRect(corner_ + margin, corner_ + size_ - margin, IM_COL32(0, 0, 0, 90), 0, 0, 3);
        list.AddRect(corner_ + margin, corner_ + size_ - margin, with_alpha(theme::text, 150));
        text_at(corner_ + ImVec2(margin.x + dp(6), 0.05F * size_.y + dp(4)), name,
                with_alpha(theme::text, 190));
    };
    guide(0.93F, 0.93F, "");
    guide(0.9F, 0.9F, "Titles");
    if (size_.x >= size_.y) guide(size_.y * 9 / 16 / size_.x, 1, "9:16");
}

void Preview::paint(Editor& editor, Display& display) {
    const float density = static_cast<float>(display.pixels().width) / ImGui::GetIO().DisplaySize.x;
    const auto pixels = [&](float points) {
        return static_cast<int>(std::lround(points * density));
    };
    const SDL_Rect place{pixels(corner_.x), pixels(corner_.y), pixels(size_.x), pixels(size_.y)};
    editor.playback.resize({place.w, place.h});
    editor.playback.set_transparent(shows_checkerboard_);
    if (editor.playback.draw())
        texture_.update(display.renderer(), editor.playback.image(), shows_checkerboard_);
    if (shows_checkerboard_) paint_checkerboard(display.renderer(), place, pixels(14));
    SDL_RenderCopy(display.renderer(), texture_.texture(), nullptr, &place);
}

}  // namespace starwheel
