#pragma once

#include "platform/process.h"

namespace starwheel {

// Starts ffmpeg with `options.arguments`, which leave out its name and its flags for logging. Any
// error that ffmpeg logs is a failure. What its libraries or the system print is not.
Result<std::unique_ptr<Process>> start_ffmpeg(ProcessOptions options);

// Whether ffmpeg lists its encoders, and this is not one of them.
bool ffmpeg_lacks_encoder(std::string_view encoder, const Cancel& cancel);

}  // namespace starwheel
