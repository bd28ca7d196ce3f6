#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace starwheel {

// Those after the program's name, in UTF-8.
std::vector<std::string> program_arguments(int argc, char** argv);

// Opens the null device for any standard stream that is closed. Otherwise the next file opened
// would take its number, and get our messages.
void reserve_standard_streams();

enum class StandardStream { output, error };
// Files and pipes get the bytes as they are, and a terminal shows them as UTF-8.
std::error_code write_standard_stream(StandardStream stream, std::string_view bytes);

// The width of the terminal that standard error goes to, if it goes to one.
std::optional<int> error_terminal_columns();

}  // namespace starwheel
