#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace starwheel {

// Shows an error's whole message, which ends in a line feed.
using ShowError = void (*)(std::string_view message);

// Runs the command that the arguments name, and returns the exit status.
int run_program(std::vector<std::string> arguments, ShowError show_error);

}  // namespace starwheel
