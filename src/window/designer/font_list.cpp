#include "window/designer/font_list.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "assets/font_config.h"
#include "assets/font_file.h"
#include "base/text.h"
#include "window/designer/widgets.h"

namespace starwheel {
namespace {

struct FontFamily {
    std::string name;
    std::vector<std::string> styles = {};  // From light to heavy, and then the same slanted.
};

std::vector<FontFamily> list_font_families() {
    prepare_default_font_config();
    FcPattern* const wanted = FcPatternBuild(nullptr, FC_OUTLINE, FcTypeBool, FcTrue, nullptr);
    FcObjectSet* const properties = FcObjectSetBuild(FC_FAMILY, FC_STYLE, FC_SLANT, FC_WIDTH,
                                                     FC_WEIGHT, FC_FONTFORMAT, nullptr);
    FcFontSet* const listed = FcFontList(nullptr, wanted, properties);
    std::set<std::tuple<std::string, int, int, int, std::string, std::string>> faces;
    for (int i = 0; listed != nullptr && i < listed->nfont; ++i) {
        const auto words = [&](const char* property) -> std::string {
            FcChar8* value = nullptr;
            FcPatternGetString(listed->fonts[i], property, 0, &value);
            return value != nullptr ? reinterpret_cast<const char*>(value) : "";
        };
        const auto number = [&](const char* property) {
            int value = 0;
            FcPatternGetInteger(listed->fonts[i], property, 0, &value);
            return value;
        };
        // Text is drawn in no other formats.
        const bool is_opentype =
            words(FC_FONTFORMAT) == "TrueType" || words(FC_FONTFORMAT) == "CFF";
        if (is_opentype && !words(FC_FAMILY).empty() && !words(FC_STYLE).empty())
            faces.emplace(lower_case(words(FC_FAMILY)),
                          std::abs(number(FC_WIDTH) - FC_WIDTH_NORMAL), number(FC_SLANT),
                          number(FC_WEIGHT), words(FC_STYLE), words(FC_FAMILY));
    }
    if (listed != nullptr) FcFontSetDestroy(listed);
    FcObjectSetDestroy(properties);
    FcPatternDestroy(wanted);

    std::vector<FontFamily> families{{""}, {"pixel"}};
    for (const auto& [order, width, slant, weight, style, family] : faces) {
        if (families.back().name != family) families.push_back({family});
        if (std::ranges::count(families.back().styles, style) == 0)
            families.back().styles.push_back(style);
    }
    return families;
}

const std::vector<FontFamily>& font_families() {
    static const std::vector<FontFamily> families = list_font_families();
    return families;
}

// The family with the longest name that starts the font's, or null.
const FontFamily* family_of(const std::string& font) {
    const FontFamily* found = nullptr;
    for (const FontFamily& family : font_families()) {
        if (lower_case(font + ' ').starts_with(lower_case(family.name + ' ')) &&
            (found == nullptr || family.name.size() > found->name.size()))
            found = &family;
    }
    return found;
}

std::string style_of(const std::string& font) {
    const FontFamily* const family = family_of(font);
    return family != nullptr ? std::string(trimmed(font.substr(family->name.size()))) : "";
}

std::string label_of(const FontFamily& family) {
    return family.name.empty() ? "The default" : family.name;
}

ImVec2 sample_size() {
    return {dp(130), dp(28)};
}

// A few letters in white on a clear ground, at twice `sample_size`.
Image sample_of(const FontFamily& family) {
    const auto typeface = open_typeface(family.name, false);
    if (!typeface) return {};
    Image image{{2 * static_cast<int>(sample_size().x), 2 * static_cast<int>(sample_size().y)}};
    CoverageMask mask{image.size};
    (*typeface)->draw({.text = "Starwheel", .size = 0.68 * image.size.height, .align = Align::left},
                      2, mask);
    std::ranges::transform(mask.levels, image.pixels.begin(), [](uint8_t level) {
        return Rgba{255, 255, 255, level};
    });
    return image;
}

bool draw_family_row(const FontFamily& family, bool is_chosen, Thumbnails& thumbnails) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, sample_size().y};
    ImGui::PushID(&family);
    const bool pressed = ImGui::Selectable("##family", is_chosen, 0, size);
    ImGui::PopID();
    if (is_chosen && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();
    if (!ImGui::IsItemVisible()) return pressed;
    const float room = size.x - sample_size().x;
    text_at(corner + ImVec2(dp(4), dp(6)), label_of(family), theme::text, room - dp(12));
    if (family.styles.empty()) return pressed;
    if (SDL_Texture* const sample =
            thumbnails.get("font " + family.name, [&] { return sample_of(family); })) {
        const ImVec2 start = corner + ImVec2(room, 0);
        ImGui::GetWindowDrawList()->AddImage(id_of(sample), start, start + sample_size());
    }
    return pressed;
}

}  // namespace

bool choose_font_family(std::string& font, Thumbnails& thumbnails, float width) {
    const FontFamily* const current = family_of(font);
    if (!begin_list("##family", current != nullptr ? label_of(*current) : font, width))
        return false;
    static std::string filter;
    if (ImGui::IsWindowAppearing()) {
        filter.clear();
        ImGui::SetKeyboardFocusHere();
    }
    text_field("##filter", filter, dp(360), Commit::live, "Search");
    const FontFamily* chosen = nullptr;
    ImGui::BeginChild("families", {dp(360), dp(340)});
    for (const FontFamily& family : font_families()) {
        if (lower_case(label_of(family)).find(lower_case(filter)) != std::string::npos &&
            draw_family_row(family, &family == current, thumbnails))
            chosen = &family;
    }
    ImGui::EndChild();
    if (chosen != nullptr) {
        // The style is kept if this family has it. The default font is bold.
        const std::string style = font.empty() ? "Bold" : style_of(font);
        font = chosen->name + (std::ranges::count(chosen->styles, style) > 0 ? ' ' + style : "");
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
    return chosen != nullptr;
}

bool has_font_styles(const std::string& font) {
    const FontFamily* const family = family_of(font);
    return family != nullptr && family->styles.size() > 1;
}

bool choose_font_style(std::string& font, float width) {
    const FontFamily& family = *family_of(font);
    const std::string current = style_of(font);
    if (!begin_list("##style", current.empty() ? "Regular" : current, width)) return false;
    const std::string before = font;
    for (const std::string& style : family.styles) {
        if (ImGui::Selectable(style.c_str(), style == current)) font = family.name + ' ' + style;
    }
    ImGui::EndCombo();
    return font != before;
}

}  // namespace starwheel
