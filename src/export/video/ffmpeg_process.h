#pragma once

#include "platform/process.h"

namespace starwheel {

// Starts ffmpeg with `options.arguments`, which leave out its name and its flags for logging. Any
// error that ffmpeg logs is a failure. What its libraries or the system print is not.
Result<std::unique_ptr<Process>> start_ffmpeg(ProcessOptions options);

}  // namespace starwheel
