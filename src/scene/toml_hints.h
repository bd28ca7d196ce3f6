#pragma once

#include <string_view>

namespace starwheel {

// What people most often mean when toml++ finds that fault in that line of the text, or "".
const char* hint_for(std::string_view text, std::string_view line, std::string_view fault);

}  // namespace starwheel
