#pragma once

#include <optional>

namespace starwheel {

// Opens the null device for any standard stream that is closed. Otherwise the next file opened
// would take its number, and get our messages.
void reserve_standard_streams();

// The width of the terminal that standard error goes to, if it goes to one.
std::optional<int> error_terminal_columns();

}  // namespace starwheel
