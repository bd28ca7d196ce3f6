#pragma once

#include <memory>

#include "base/typeface.h"

namespace starwheel {

// Latin-1 in our own letters, of 5 dots by 7, at whole multiples.
std::shared_ptr<const Typeface> pixel_font();

}  // namespace starwheel
