// Lists of the system's fonts. `font` is a value of that key: a family, and then perhaps a style.
#pragma once

#include <string>

#include "window/designer/thumbnails.h"

namespace starwheel {

// Each returns whether the user chose another.
bool choose_font_family(std::string& font, Thumbnails& thumbnails, float width);
bool choose_font_style(std::string& font, float width);
bool has_font_styles(const std::string& font);

}  // namespace starwheel
