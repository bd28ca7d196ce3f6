#pragma once

#include <cstdint>

namespace starwheel {

// The remainder, from 0 up even for a negative value.
constexpr int wrap(int64_t value, int64_t modulus) {
    return static_cast<int>((value % modulus + modulus) % modulus);
}

constexpr int64_t floor_divide(int64_t value, int64_t positive) {
    return value / positive - (value % positive < 0 ? 1 : 0);
}

}  // namespace starwheel
