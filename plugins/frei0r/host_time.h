// frei0r's header asks for seconds, and MLT passes them. ffmpeg passes milliseconds.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace starwheel::frei0r {

enum class TimeUnit { seconds, milliseconds };

// By the code at that address, which called the plugin. That libavfilter is loaded would prove
// nothing, since MLT loads it too.
TimeUnit unit_of_caller(const void* return_address);

std::optional<TimeUnit> parse_time_unit(std::string_view name, TimeUnit automatic);

// At some widths ffmpeg 5.1 loses a filter's timestamps, and passes INT64_MIN ticks in their place.
// Frames come in order there, so they can be counted if a tick is a frame.
class HostClock {
public:
    // Call it once a frame. Nothing if the time is lost for good.
    std::optional<double> seconds(double time, TimeUnit unit);

private:
    int64_t frames_ = 0;
};

}  // namespace starwheel::frei0r
