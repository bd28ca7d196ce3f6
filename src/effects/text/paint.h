#pragma once

#include <array>
#include <span>

#include "base/primitives.h"
#include "effects/text/halo.h"

namespace starwheel {

// A text as it was set. The stencils have one size and a clear border, and `painting_slack` more
// levels than their area.
struct Lettering {
    Stencil letters;
    Stencil outlined;  // With no area if there is no outline; the same for the glow.
    Halo glow;
};
inline constexpr size_t painting_slack = 8;

using Ink = std::array<float, 3>;

struct Inks {
    std::vector<Ink> rows;  // The letters', for each row of the stencils.
    Ink outline{};
    Ink glow{};
};

// Where the top of a panel's column falls on the stencils.
struct StencilPlace {
    double x;
    double y;
};
inline constexpr size_t most_columns_painted = 64;

// Paints the columns from `left` on.
void paint_columns(const Lettering& lettering, const Inks& inks,
                   std::span<const StencilPlace> columns, int left, Texture::Level& quad);

}  // namespace starwheel
