#include "frei0r/host_time.h"

#include <dlfcn.h>

#include <cmath>

namespace starwheel::frei0r {

TimeUnit unit_of_caller(const void* return_address) {
    Dl_info caller{};
    if (dladdr(return_address, &caller) == 0 || caller.dli_fname == nullptr)
        return TimeUnit::seconds;
    const std::string_view path = caller.dli_fname;
    const std::string_view file = path.substr(path.rfind('/') + 1);
    // A static build has the filters in the program itself.
    for (const std::string_view name : {"libavfilter", "ffmpeg", "ffplay", "ffprobe"}) {
        if (file.starts_with(name)) return TimeUnit::milliseconds;
    }
    return TimeUnit::seconds;
}

std::optional<TimeUnit> parse_time_unit(std::string_view name, TimeUnit automatic) {
    if (name.empty() || name == "auto") return automatic;
    if (name == "s") return TimeUnit::seconds;
    if (name == "ms") return TimeUnit::milliseconds;
    return std::nullopt;
}

std::optional<double> HostClock::seconds(double time, TimeUnit unit) {
    const auto frame = static_cast<double>(frames_++);
    if (!std::isfinite(time)) return 0;
    if (unit == TimeUnit::seconds) return time;
    if (time < -1e12) {
        const double tick_s = time / 1000 / static_cast<double>(INT64_MIN);
        constexpr double shortest_frame_s = 1.0 / 241;
        return tick_s > shortest_frame_s ? std::optional(frame * tick_s) : std::nullopt;
    }
    // ffmpeg's source rounds to whole milliseconds, which would judder. Frames at 24, 30, 60 and
    // 120 a second lie on this grid, and those at 25, 50 and 100 lose nothing.
    const double on_grid = std::round(time * 0.12) / 120;
    return std::round(on_grid * 1000) == time ? on_grid : time / 1000;
}

}  // namespace starwheel::frei0r
