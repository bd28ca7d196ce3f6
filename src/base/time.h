#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.h"

namespace starwheel {

inline constexpr double max_seconds = 1e9;

// Frames a second, in lowest terms.
struct FrameRate {
    int numerator = 60;
    int denominator = 1;

    bool operator==(const FrameRate&) const = default;
    [[nodiscard]] double per_second() const { return static_cast<double>(numerator) / denominator; }
    [[nodiscard]] double seconds(int64_t frames) const {
        return static_cast<double>(frames) * denominator / numerator;
    }
    // The nearest whole number of frames, and at least one.
    [[nodiscard]] int64_t frames(double seconds) const;
    // The rate at which `count` frames last as long as `own` frames do at this one.
    [[nodiscard]] FrameRate respaced(int64_t count, int64_t own) const;
};

// "60", "12.5" or "30000/1001"; "29.97" and its kin mean the exact NTSC rates.
Result<FrameRate> parse_frame_rate(std::string_view text);
std::string to_string(FrameRate rate);

// "90", "90s", "10m", "1h" or "1:30:00", in seconds.
Result<double> parse_seconds(std::string_view text);

}  // namespace starwheel
