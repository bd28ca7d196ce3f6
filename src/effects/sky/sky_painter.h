#pragma once

#include "effects/sky/milky_way.h"

namespace starwheel {

// Paints the Milky Way's glow and its stars into a map, a strip of rows at a time.
class SkyPainter {
public:
    static constexpr int strip_rows = 64;

    SkyPainter(const Sky& sky, const RenderContext& context)
        : sky_(sky), context_(context), milky_way_(sky, context) {}

    // Any thread may paint a strip of its own.
    void paint_strip(int top, SkyMap& map) const;

private:
    const Sky& sky_;
    RenderContext context_;
    MilkyWay milky_way_;
};

}  // namespace starwheel
