#pragma once

#include "effects/starfield/flight.h"
#include "effects/starfield/sheet.h"

namespace starwheel {

// The sizes of slabs and cells that put `count` stars on screen.
struct World {
    World(const Starfield& field, const Flight& flight, const Stage& stage);

    double slab_spacing = 0;
    double slab_thickness = 0;   // 0 when the stars gather in rings.
    double slab_offset = 0;      // The depth of slab 0.
    int64_t slabs_per_loop = 0;  // With `Closure::depth`; negative in backward flight.

    double cell_side = 0;  // In open space, in pixels at the far plane.

    Tube tube;
    double tube_radius = 0;
    uint32_t tube_columns = 0;
    uint32_t tube_rows = 0;
};

// The frame in the scene's pixels.
inline Plane frame_size(const Stage& stage) {
    return Plane(stage.size.width, stage.size.height) / stage.scale();
}

inline Plane vanishing_point(const Starfield& field, const Stage& stage, double time_s) {
    const Plane frame = frame_size(stage);
    return {field.center_x.at(time_s) * frame.real(), field.center_y.at(time_s) * frame.imag()};
}

}  // namespace starwheel
