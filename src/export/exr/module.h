// The entry point of the module that holds OpenEXR, which is loaded only to write that format.
#pragma once

#include <string>

#include "base/image.h"
#include "export/bytes.h"

// Makes `file` a whole OpenEXR file of half floats. `software` goes into the attribute of that
// name.
extern "C" [[gnu::visibility("default")]] void starwheel_encode_exr(
    const starwheel::HdrImage& image, bool has_alpha, const std::string& software,
    starwheel::Bytes& file);
