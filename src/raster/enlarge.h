#pragma once

#include "base/parallel.h"
#include "raster/frame.h"

namespace starwheel {

// Scales `source` with hard pixels into the frame. Only what differs from the frame's last
// enlargement is written.
void enlarge(const Image& source, const Letterbox& box, const Workers& workers, Frame& frame);

}  // namespace starwheel
