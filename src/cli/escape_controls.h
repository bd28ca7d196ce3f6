#pragma once

#include <string>
#include <string_view>

namespace starwheel {

// Valid TOML with the same values, in which U+0080 to U+009F are escapes. TOML allows those raw,
// and terminals obey them.
std::string with_controls_escaped(std::string_view toml);

}  // namespace starwheel
