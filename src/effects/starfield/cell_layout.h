#pragma once

#include "effects/starfield/cell_grid.h"
#include "effects/starfield/starfield.h"

namespace starwheel {

// The sizes of slabs and cells that put `count` stars on screen.
struct CellLayout {
    CellLayout(const Starfield& field, const CameraPath& camera, const RenderContext& context)
        : CellLayout(field, camera, context, field.style.shown_of(field.count, context)) {}
    CellLayout(const Starfield& field, const CameraPath& camera, const RenderContext& context,
               double count);

    Slabs slabs;
    double slab_thickness = 0;  // 0 when the stars gather in rings.
    double slab_offset = 0;     // The depth of slab 0.

    double cell_side = 0;  // In open space, in pixels at the far plane.

    Tube tube;
    double tube_radius = 0;
    uint32_t tube_columns = 0;
    uint32_t tube_rows = 0;
};

}  // namespace starwheel
