#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace starwheel {

// Changes whenever the file is written, replaced or removed.
using FileStamp = std::array<int64_t, 4>;
FileStamp stamp_of(const std::string& path);

}  // namespace starwheel
