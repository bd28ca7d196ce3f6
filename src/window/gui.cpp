#include "window/gui.h"

#include <cmath>
#include <utility>

#include "assets/font_config.h"

#if __has_include(<backends/imgui_impl_sdl.h>)
#include <backends/imgui_impl_sdl.h>
#else
#include <imgui_impl_sdl2.h>
#endif

namespace starwheel {
namespace {

constexpr float font_size = 16;

void add_font(const char* pattern, float pixels) {
    prepare_default_font_config();
    FcPattern* const wanted = FcNameParse(reinterpret_cast<const FcChar8*>(pattern));
    FcConfigSubstitute(nullptr, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result{};
    FcPattern* const match = FcFontMatch(nullptr, wanted, &result);
    FcChar8* file = nullptr;
    // Latin, Greek, Cyrillic and punctuation.
    static constexpr ImWchar ranges[] = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x2026, 0};
    ImFontConfig config;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.RasterizerMultiply = 1.15F;
    if (match != nullptr && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch) {
        ImGui::GetIO().Fonts->AddFontFromFileTTF(reinterpret_cast<const char*>(file), pixels,
                                                 &config, ranges);
    } else {
        ImGui::GetIO().Fonts->AddFontDefault();
    }
    if (match != nullptr) FcPatternDestroy(match);
    FcPatternDestroy(wanted);
}

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {14, 12};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {8, 6};
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = 5;
    style.PopupRounding = 7;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    const std::pair<ImU32, std::vector<ImGuiCol>> colors[] = {
        {theme::text, {ImGuiCol_Text}},
        {theme::quiet, {ImGuiCol_TextDisabled}},
        {theme::panel,
         {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}},
        {theme::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator}},
        {theme::hovered,
         {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_Header,
          ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab}},
        {theme::line,
         {ImGuiCol_Border, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
          ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}},
        {theme::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_NavHighlight}},
        {theme::strong_accent, {ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram}},
        {IM_COL32(0, 0, 0, 110), {ImGuiCol_ModalWindowDimBg}},
        {0, {ImGuiCol_ScrollbarBg}}};
    for (const auto& [color, uses] : colors) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
    }
}

}  // namespace

Gui::Gui(Display& display) : display_(display) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui_ImplSDL2_InitForSDLRenderer(display.window()
#if IMGUI_VERSION_NUM >= 18700
                                          ,
                                      display.renderer()
#endif
    );
    // On a high-DPI display, Wayland and Windows give more pixels than points, while X11 only
    // reports the DPI.
    int points = 1;
    SDL_GetWindowSize(display.window(), &points, nullptr);
    const float density = static_cast<float>(display.pixels().width) / static_cast<float>(points);
    float dots_per_inch = 96;
    SDL_GetDisplayDPI(std::max(SDL_GetWindowDisplayIndex(display.window()), 0), nullptr,
                      &dots_per_inch, nullptr);
    const float scale =
        density > 1 ? 1 : std::clamp(std::floor(dots_per_inch / 48) / 2, 1.0F, 3.0F);
    apply_theme(scale);
    add_font("Inter,sans-serif", std::round(font_size * scale * density));
    add_font("Inter,sans-serif:semibold", std::round(font_size * scale * density));
    io.FontGlobalScale = 1 / density;

    unsigned char* pixels = nullptr;
    Size size;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
    glyphs_ = SDL_CreateTexture(display.renderer(), SDL_PIXELFORMAT_RGBA32,
                                SDL_TEXTUREACCESS_STATIC, size.width, size.height);
    SDL_UpdateTexture(glyphs_, nullptr, pixels, 4 * size.width);
    SDL_SetTextureBlendMode(glyphs_, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(glyphs_, SDL_ScaleModeLinear);
    io.Fonts->SetTexID(id_of(glyphs_));
}

Gui::~Gui() {
    SDL_DestroyTexture(glyphs_);
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

// Before 1.87 the backend reads the mouse and Ctrl as they are now. After a slow frame, that is not
// how they were at the events still waiting, whose clicks would stray and whose letters would be
// lost.
void Gui::take(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    // SDL times a double click by the events themselves, which slow frames do not spread apart.
    if (event.type == SDL_MOUSEBUTTONDOWN)
        ImGui::GetIO().MouseDoubleClickTime = event.button.clicks == 2 ? 60 : 0;
#if IMGUI_VERSION_NUM < 18700
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
        ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
#endif
    const auto point = [](int x, int y) {
        return ImVec2(static_cast<float>(x), static_cast<float>(y));
    };
    if (event.type == SDL_MOUSEMOTION) mouse_ = point(event.motion.x, event.motion.y);
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
        mouse_ = point(event.button.x, event.button.y);
        if (event.button.button == SDL_BUTTON_LEFT) buttons_[0] = event.type == SDL_MOUSEBUTTONDOWN;
        if (event.button.button == SDL_BUTTON_RIGHT)
            buttons_[1] = event.type == SDL_MOUSEBUTTONDOWN;
    }
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        buttons_ = {};
}

void Gui::begin() {
    ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
    ImGuiIO& io = ImGui::GetIO();
    // The backend knows when the mouse has left the window.
    if (ImGui::IsMousePosValid(&io.MousePos) || buttons_[0] || io.MouseDownDuration[0] >= 0)
        io.MousePos = mouse_;
    io.MouseDown[0] = buttons_[0];
    io.MouseDown[1] = buttons_[1];
#endif
    ImGui::NewFrame();
}

void Gui::draw() {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    SDL_Renderer* const renderer = display_.renderer();
    const float density = static_cast<float>(display_.pixels().width) / data.DisplaySize.x;
    SDL_RenderSetScale(renderer, density, density);
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4 box = command.ClipRect;
            const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y),
                                static_cast<int>(box.z - box.x), static_cast<int>(box.w - box.y)};
            if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) continue;
            SDL_RenderSetClipRect(renderer, &clip);
            const ImDrawVert* const vertices = list.VtxBuffer.Data + command.VtxOffset;
            constexpr int stride = sizeof *vertices;
            // NOLINTNEXTLINE(performance-no-int-to-ptr): newer versions keep an integer.
            auto* const texture = reinterpret_cast<SDL_Texture*>(command.GetTexID());
            SDL_RenderGeometryRaw(renderer, texture, &vertices->pos.x, stride,
                                  reinterpret_cast<const SDL_Color*>(&vertices->col), stride,
                                  &vertices->uv.x, stride,
                                  list.VtxBuffer.Size - static_cast<int>(command.VtxOffset),
                                  list.IdxBuffer.Data + command.IdxOffset,
                                  static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer, nullptr);
    SDL_RenderSetScale(renderer, 1, 1);
}

float dp(float length) {
    return std::round(length * ImGui::GetFontSize() / font_size);
}

ImTextureID id_of(SDL_Texture* texture) {
    return reinterpret_cast<ImTextureID>(texture);
}

void text(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                           words.empty() ? nullptr : words.data() + words.size());
    ImGui::PopStyleColor();
}

void heading(std::string_view words, ImU32 color) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
    text(words, color);
    ImGui::PopFont();
}

void text_at(ImVec2 corner, std::string_view words, ImU32 color, float width) {
    if (words.empty()) return;
    const ImVec4 clip{corner.x, corner.y, corner.x + width, corner.y + 2 * ImGui::GetFontSize()};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, {std::floor(corner.x), std::floor(corner.y)},
                                        color, words.data(), words.data() + words.size(), 0, &clip);
}

void notice(std::string_view words, bool is_error, ImVec2 bottom, float most_width) {
    const ImVec2 padding{dp(14), dp(9)};
    const float wrap = std::max(most_width - 2 * padding.x, dp(80));
    const char* const end = words.data() + words.size();
    const ImVec2 size = ImGui::CalcTextSize(words.data(), end, false, wrap);
    const ImVec2 corner{std::floor(bottom.x - size.x / 2),
                        std::floor(bottom.y - size.y - padding.y)};
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(corner - padding, corner + size + padding,
                       is_error ? theme::error_background : theme::field);
    list.AddText(nullptr, 0, corner, theme::text, words.data(), end, wrap);
}

}  // namespace starwheel
