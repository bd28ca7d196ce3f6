#pragma once

#include <string>
#include <string_view>

namespace starwheel {

// A file of these bytes, for a library that opens files only by path. It lasts as long as the
// process, and on Linux lies on no disk. Returns its path, or "" if it cannot be made.
std::string make_memory_file(std::string_view bytes);

}  // namespace starwheel
