#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/size.h"

namespace starwheel {

enum class Align { left, center, right };

// Lengths are in pixels of the picture.
struct Typesetting {
    std::string_view text;
    double size = 0;
    double letter_spacing = 0;
    double most_width = 0;  // 0 never wraps.
    bool breaks_words = false;
    Align align = Align::center;
    double outline = 0;
};

struct TextBlock {
    Size size;  // Of its lines, without the outline.
    int lines = 1;
    bool lacks_glyphs = false;
};

// How much of each pixel is covered.
struct Stencil {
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
    [[nodiscard]] virtual TextBlock measure(const Typesetting& setting) const = 0;
    // The letters, grown by the outline, with the block's corner `margin` in from the stencil's.
    virtual void draw(const Typesetting& setting, int margin, Stencil& stencil) const = 0;
};

}  // namespace starwheel
