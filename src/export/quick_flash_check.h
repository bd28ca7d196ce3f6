#pragma once

#include "export/writer.h"

namespace starwheel {

// Looks for flashing in parts of a small copy of the clip's first `count` frames, so that a slow
// export is mostly refused before it begins. Only the clip's real frames can refuse it.
Failure quick_flash_check(const Clip& clip, int64_t count, const Cancel& cancel);

}  // namespace starwheel
