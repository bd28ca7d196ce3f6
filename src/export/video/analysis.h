#pragma once

#include "export/writer.h"

// What an encoder should know of the pictures before it starts.
namespace starwheel {

// From 1 for a scene that barely changes between frames, to 0 for a lively one. It is the same for
// every part of a scene.
double measure_calm(const Clip& clip, const Cancel& cancel);

// The frames of the clip's period where the picture becomes all solid or all clear. A period of
// more than a minute is no transition, and is not searched.
std::vector<int64_t> find_flat_alpha_starts(const Clip& clip, const Cancel& cancel);

}  // namespace starwheel
