#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/image.h"
#include "base/size.h"

namespace starwheel {

// `justify` widens the spaces of wrapped lines to `most_width`, and is otherwise `left`.
enum class Align { left, center, right, justify };

// A text and how to lay it out. Lengths are in pixels of the picture.
struct TextSpec {
    std::string_view text;
    double size = 0;
    double letter_spacing = 0;  // Scripts whose letters join take none.
    double most_width = 0;      // 0 never wraps.
    bool breaks_words = false;
    Align align = Align::center;
    double outline = 0;
    std::string_view style = {};  // Chooses among the faces of a font file, as "Bold" does.
    int most_height = 0;  // If not 0, a font that cannot shrink packs its rows into this height.
};

struct TextMetrics {
    Size size;  // Of its lines, without the outline.
    int lines = 1;
};

// What holds for a text in a typeface at every size.
struct TextTraits {
    bool has_color_glyphs = false;
    std::vector<std::string> notes = {};  // Where another font or character stands in.
};

// Characters for a note, each once and at most eight of them. It is inline because the module for
// text links none of the core.
inline std::string list_characters(const std::vector<std::string>& characters) {
    std::vector<std::string_view> seen;
    std::string list;
    for (const std::string& character : characters) {
        if (std::find(seen.begin(), seen.end(), character) != seen.end()) continue;
        if (seen.size() == 8) return list + " and more";
        const bool is_control = static_cast<uint8_t>(character[0]) < ' ';
        list += (seen.empty() ? "\"" : ", \"") + (is_control ? "?" : character) + '"';
        seen.emplace_back(character);
    }
    return list;
}

// How much of each pixel is covered.
struct CoverageMask {
    Size size;
    std::vector<uint8_t> levels = std::vector<uint8_t>(size.area());

    [[nodiscard]] uint8_t* row(int y) { return levels.data() + Size{size.width, y}.area(); }
    [[nodiscard]] const uint8_t* row(int y) const {
        return levels.data() + Size{size.width, y}.area();
    }
};

// A font, which any thread may use.
class Typeface {
public:
    virtual ~Typeface() = default;
    [[nodiscard]] virtual TextTraits inspect(const TextSpec& spec) const = 0;
    [[nodiscard]] virtual TextMetrics measure(const TextSpec& spec) const = 0;
    // The glyphs, grown by the outline, with the block's corner `margin` in from the mask's.
    virtual void draw(const TextSpec& spec, int margin, CoverageMask& mask) const = 0;
    // The glyphs at the same place, with premultiplied alpha, for a text with colour glyphs. Those
    // keep their own colours, and the others are the grey `level`.
    virtual void draw_in_color(const TextSpec& /*spec*/, int /*margin*/, uint8_t /*level*/,
                               Image& /*image*/) const {}
    // Whether it grows only by whole pixels, and must not be stretched between its sizes.
    [[nodiscard]] virtual bool has_hard_pixels() const { return false; }
};

}  // namespace starwheel
