#pragma once

#include <array>

#include "effects/text/blur.h"

namespace starwheel {

// A text drawn at one size. The masks have one size, a clear border, and `mask_slack` more levels
// than their area. Those that the text does not need have no levels.
struct TextMasks {
    CoverageMask letters;   // What takes the layer's colours.
    CoverageMask outlined;  // Every glyph, grown by the outline.
    BlurredMask glow;
    std::array<CoverageMask, 4> color_glyphs;  // Premultiplied sRGB: red, green, blue and alpha.
    int margin = 0;                            // Round the block of text.

    [[nodiscard]] bool has_color_glyphs() const { return !color_glyphs[0].levels.empty(); }
};
inline constexpr size_t mask_slack = 8;

// `block` is what the typeface measured. A `glow_radius` of 0 makes no glow.
TextMasks draw_masks(const Typeface& typeface, const TextSpec& spec, Size block,
                     bool has_color_glyphs, int glow_radius);

}  // namespace starwheel
