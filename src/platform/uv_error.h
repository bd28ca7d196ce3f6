#pragma once

#include <cstdint>
#include <system_error>

namespace starwheel {

// The error in a result of libuv's, which has one if it is below 0.
std::error_code uv_error(int64_t result);

}  // namespace starwheel
