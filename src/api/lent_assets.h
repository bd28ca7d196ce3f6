#pragma once

#include "effects/effect.h"
#include "starwheel/starwheel.h"

namespace starwheel::api {

// The host's functions as a loader. Those that it leaves out stay empty.
Loader loader_from(const starwheel_assets& assets);

}  // namespace starwheel::api
