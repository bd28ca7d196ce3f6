#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace starwheel {

// Cuts a typed or pasted palette into the text of each colour, for `parse_color` to read or refuse.
// Commas, semicolons and lines separate colours, and so do spaces between those that are not names.
std::vector<std::string> split_colors(std::string_view palette);

}  // namespace starwheel
