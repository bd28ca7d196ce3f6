#pragma once

#include <cstdint>
#include <system_error>

namespace starwheel {

// The error in a result of libuv's, which is a negated errno if it is below 0.
inline std::error_code uv_error(int64_t result) {
    if (result >= 0) return {};
    return {static_cast<int>(-result), std::generic_category()};
}

}  // namespace starwheel
