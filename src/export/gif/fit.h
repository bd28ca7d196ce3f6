#pragma once

#include <functional>

#include "export/gif/gif.h"

namespace starwheel {

// Gives a GIF's clip its style, with the best size and rate that are forecast to fit `max_bytes`,
// or else 10 MB. `accepts` may turn down a choice, and the next smaller is then tried. If it
// turns down the smallest, or the work is abandoned, the clip stays as it was.
void fit_gif(Clip& clip, const Workers& workers,
             const std::function<bool(const Clip&)>& accepts = {});

// The same with the clip's own threads. Under `max_bytes` it counts the bytes, to be sure.
Failure prepare_gif(Clip& clip, const Cancel& cancel, const Progress& progress);

}  // namespace starwheel
