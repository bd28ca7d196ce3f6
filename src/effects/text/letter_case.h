// Capitals and small letters of the Latin, Greek, Cyrillic and Armenian scripts, in UTF-8. The C
// library's answers depend on the locale.
#pragma once

#include <string_view>

namespace starwheel {

bool starts_with_capital(std::string_view text);
bool starts_in_lower_case(std::string_view text);
// Whether it has letters, and all of them are capitals.
bool is_in_capitals(std::string_view text);

}  // namespace starwheel
