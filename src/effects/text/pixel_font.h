#pragma once

#include <memory>

#include "base/typeface.h"

namespace starwheel {

// Our own letters, 5 dots by 7 and a row below, at whole multiples.
std::shared_ptr<const Typeface> pixel_font();

}  // namespace starwheel
