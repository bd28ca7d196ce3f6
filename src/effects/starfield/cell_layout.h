#pragma once

#include "effects/starfield/camera_path.h"
#include "effects/starfield/cell_grid.h"

namespace starwheel {

// The sizes of slabs and cells that put `count` stars on screen.
struct CellLayout {
    CellLayout(const Starfield& field, const CameraPath& camera, const RenderContext& context);

    double slab_spacing = 0;
    double slab_thickness = 0;   // 0 when the stars gather in rings.
    double slab_offset = 0;      // The depth of slab 0.
    int64_t slabs_per_loop = 0;  // With `LoopMode::depth`; negative in backward flight.

    double cell_side = 0;  // In open space, in pixels at the far plane.

    Tube tube;
    double tube_radius = 0;
    uint32_t tube_columns = 0;
    uint32_t tube_rows = 0;
};

// The frame in the scene's pixels.
inline Point2 frame_size(const RenderContext& context) {
    return Point2(context.size.width, context.size.height) / context.scale();
}

inline Point2 vanishing_point(const Starfield& field, const RenderContext& context, double time_s) {
    const Point2 frame = frame_size(context);
    return {field.center_x.at(time_s) * frame.real(), field.center_y.at(time_s) * frame.imag()};
}

}  // namespace starwheel
