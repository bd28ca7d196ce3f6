#pragma once

#include "base/typeface.h"

namespace starwheel {

// The module's one entry. The caller owns the result, which is null if there is no such font.
extern "C" __attribute__((visibility("default"))) Typeface* starwheel_open_typeface(
    const char* name, bool is_file);

}  // namespace starwheel
