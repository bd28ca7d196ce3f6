#pragma once

#include "effects/text/text.h"

namespace starwheel {

// Such as "4:59". It keeps the places that `from_s` needs, so 10:00 is followed by 09:59.
std::string clock_text(int64_t left_s, double from_s);

// All that a countdown can show, on one line, to find its fonts and its greatest length.
std::string countdown_sample(const Text& text);

std::unique_ptr<Animation> animate_countdown(const Text& text, const RenderContext& context);

}  // namespace starwheel
