#pragma once

#include <string>

namespace starwheel {

// The parameter table as a Markdown page.
std::string parameter_reference();

}  // namespace starwheel
