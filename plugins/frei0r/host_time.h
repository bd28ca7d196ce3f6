// frei0r's header asks for seconds, and MLT passes them. ffmpeg's source passes milliseconds, and
// so did its filter until version 8.1.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace starwheel::frei0r {

// `unknown` is ffmpeg's filter in a build whose version does not settle the unit.
enum class TimeUnit { seconds, milliseconds, unknown };

// The unit that the code at this address counts in, having called the plugin. That libavfilter is
// loaded would prove nothing, since MLT loads it too.
TimeUnit unit_of_caller(const void* return_address, bool is_filter);

std::optional<TimeUnit> parse_time_unit(std::string_view name, TimeUnit automatic);

// Turns the times that a host passes into seconds.
class HostClock {
public:
    // Call it once a frame. Returns nothing if the host has lost the time and it cannot be counted.
    std::optional<double> seconds(double time, TimeUnit unit);

private:
    TimeUnit infer_unit(double time);

    int64_t frames_ = 0;
    std::optional<double> last_time_;
    int64_t votes_for_ms_ = 0;  // Long steps between frames, less short ones.
};

}  // namespace starwheel::frei0r
