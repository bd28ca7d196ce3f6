#pragma once

#include <string_view>
#include <vector>

#include "base/error.h"

namespace starwheel {

// Data goes to standard output, and everything else to standard error.
Failure print_data(std::string_view text);
void print_message(std::string_view text);

void print_notes(const std::vector<std::string>& notes);

}  // namespace starwheel
