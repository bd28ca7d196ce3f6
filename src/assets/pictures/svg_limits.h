#pragma once

#include <string_view>

#include "base/error.h"

namespace starwheel {

// Refuses a file that is no SVG, or whose nesting, copies or embedded pictures would overflow
// librsvg's stack or keep it busy for minutes. It draws nothing.
Failure check_svg_limits(std::string_view file);

}  // namespace starwheel
