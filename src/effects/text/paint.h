#pragma once

#include <array>
#include <span>

#include "base/primitives.h"
#include "effects/text/masks.h"

namespace starwheel {

using FloatRgb = std::array<float, 3>;

// In linear light.
struct TextColors {
    std::vector<FloatRgb> rows;  // The letters', for each row of the masks.
    FloatRgb outline{};
    FloatRgb glow{};
};

// Where the top of a texture's column falls on the masks.
struct MaskPoint {
    double x;
    double y;
};
inline constexpr size_t most_columns_painted = 64;

// Paints the letters, outline and glow in the columns from `left` on. It leaves holes for the
// colour glyphs, so that nothing shows through them when the layer is faded or added.
void paint_columns(const TextMasks& masks, const TextColors& colors,
                   std::span<const MaskPoint> columns, int left, Texture::Level& texture);

// Paints the colour glyphs in the same columns of a texture of their own, in sRGB.
void paint_color_glyphs(const TextMasks& masks, std::span<const MaskPoint> columns, int left,
                        Texture::Level& texture);

}  // namespace starwheel
