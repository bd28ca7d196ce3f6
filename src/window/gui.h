#pragma once

#include <imgui.h>

#include <array>
#include <cfloat>
#include <optional>
#include <string_view>

#include "window/display.h"

namespace starwheel {

namespace theme {
inline constexpr ImU32 background = IM_COL32(10, 11, 16, 255);
inline constexpr ImU32 panel = IM_COL32(21, 23, 31, 255);
inline constexpr ImU32 field = IM_COL32(34, 37, 49, 255);
inline constexpr ImU32 hovered = IM_COL32(48, 52, 69, 255);
inline constexpr ImU32 line = IM_COL32(62, 67, 88, 255);
inline constexpr ImU32 text = IM_COL32(232, 234, 242, 255);
inline constexpr ImU32 quiet = IM_COL32(148, 154, 176, 255);
inline constexpr ImU32 accent = IM_COL32(112, 150, 255, 255);
inline constexpr ImU32 strong_accent = IM_COL32(66, 104, 224, 255);
inline constexpr ImU32 keyframe = IM_COL32(255, 190, 84, 255);
inline constexpr ImU32 sound = IM_COL32(84, 214, 214, 255);
inline constexpr ImU32 good = IM_COL32(98, 208, 146, 255);
inline constexpr ImU32 bad = IM_COL32(255, 120, 120, 255);
inline constexpr ImU32 error_background = IM_COL32(70, 18, 26, 240);
}  // namespace theme

constexpr ImU32 with_alpha(ImU32 color, uint8_t alpha) {
    return (color & ~IM_COL32_A_MASK) | ImU32{alpha} << IM_COL32_A_SHIFT;
}

// Dear ImGui on a display, in our font and theme.
class Gui {
public:
    explicit Gui(Display& display);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void take(const SDL_Event& event);
    void begin();
    void draw();

private:
    Display& display_;
    SDL_Texture* glyphs_ = nullptr;
    // The mouse as the events so far have it. The buttons are the left and the right.
    ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
    std::array<bool, 2> buttons_ = {};
};

// Scales a length from density-independent pixels, those of a 96 DPI display.
float dp(float length);
ImTextureID id_of(SDL_Texture* texture);

// These never treat `words` as a printf format.
void text(std::string_view words, ImU32 color = theme::text);
void heading(std::string_view words, ImU32 color = theme::text);
// Drawn at a point, and cut off at `width`. It takes no room in the layout.
void text_at(ImVec2 corner, std::string_view words, ImU32 color, float width = 1e4F);
// A box of wrapped text whose bottom is centred on a point.
void notice(std::string_view words, bool is_error, ImVec2 bottom, float most_width);

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}
inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

}  // namespace starwheel
