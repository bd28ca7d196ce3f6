#pragma once

#include <string>

namespace starwheel {

// The parameter table as a JSON Schema, for editors of scene files.
std::string scene_schema();

}  // namespace starwheel
