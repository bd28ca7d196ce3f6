#pragma once

#include <cstdint>

namespace starwheel {

// Joins a value to a seed, with the finaliser of SplitMix64.
constexpr uint64_t hash(uint64_t seed, int64_t value) {
    uint64_t bits = seed + 0x9e3779b97f4a7c15 * (static_cast<uint64_t>(value) + 1);
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

// A number in [0, 1).
constexpr double unit_from(uint64_t bits) {
    return static_cast<double>(bits >> 11) * 0x1p-53;
}

}  // namespace starwheel
