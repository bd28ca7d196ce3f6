#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace starwheel {

// A character of the pixel font. Capitals fill rows 0 to 6, tails reach row 7, and accents lie
// above row 0.
struct PixelGlyph {
    static constexpr int width = 5;
    static constexpr int first_row = -3;
    static constexpr int capital_rows = 7;

    std::array<uint8_t, 11> rows{};  // From `first_row` down, with the high bit on the left.
    char separator = 0;              // ' ' or '\n' if it is one of those.

    // The first row with any dots, and one past the last. A blank glyph has 0 for both.
    [[nodiscard]] int top() const;
    [[nodiscard]] int bottom() const;
    // The same character within the rows of a capital.
    [[nodiscard]] PixelGlyph squeezed() const;
};

struct PixelText {
    std::vector<PixelGlyph> glyphs;
    std::vector<std::string> replaced;  // Characters drawn as plainer ones.
    std::vector<std::string> missing;   // Characters drawn as boxes.
};

PixelText pixel_glyphs_of(std::string_view utf8);

}  // namespace starwheel
