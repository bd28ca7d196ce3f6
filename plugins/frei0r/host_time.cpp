#include "frei0r/host_time.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "platform/module.h"

namespace starwheel::frei0r {
namespace {

// A static build of ffmpeg has the filters in the program itself.
bool is_ffmpeg(const std::string& file) {
    constexpr std::string_view names[] = {"libavfilter", "avfilter", "ffmpeg", "ffplay", "ffprobe"};
    return std::ranges::any_of(names, [&](auto name) { return file.starts_with(name); });
}

TimeUnit unit_of_ffmpeg_filter(const void* caller) {
    // libavfilter is 10 in ffmpeg 7, 11.4 in 8.0 and 11.14 in 8.1. The unit changed within 11.
    constexpr unsigned first_uncertain = 11 << 16;
    constexpr unsigned first_in_seconds = 11 << 16 | 14 << 8;
    void* const symbol = find_symbol_from(caller, "avfilter_version");
    if (symbol == nullptr) return TimeUnit::unknown;
    const unsigned version = reinterpret_cast<unsigned (*)()>(symbol)();
    if (version < first_uncertain) return TimeUnit::milliseconds;
    return version < first_in_seconds ? TimeUnit::unknown : TimeUnit::seconds;
}

}  // namespace

TimeUnit unit_of_caller(const void* return_address, bool is_filter) {
    if (!is_ffmpeg(binary_containing(return_address).filename().string())) return TimeUnit::seconds;
    return is_filter ? unit_of_ffmpeg_filter(return_address) : TimeUnit::milliseconds;
}

std::optional<TimeUnit> parse_time_unit(std::string_view name, TimeUnit automatic) {
    if (name.empty() || name == "auto") return automatic;
    if (name == "s") return TimeUnit::seconds;
    if (name == "ms") return TimeUnit::milliseconds;
    return std::nullopt;
}

// ffmpeg passes frames in order, so the step between them shows the unit: under 250 frames a second
// it is over 4 ms, and it is seldom 4 s. The first frame is measured from 0, but has no vote.
TimeUnit HostClock::infer_unit(double time) {
    const std::optional<double> last = std::exchange(last_time_, time);
    const double step = std::abs(time - last.value_or(0));
    const int vote = step > 4 ? 1 : -1;
    if (last && step > 0) votes_for_ms_ += vote;
    return (votes_for_ms_ != 0 ? votes_for_ms_ : vote) > 0 ? TimeUnit::milliseconds
                                                           : TimeUnit::seconds;
}

std::optional<double> HostClock::seconds(double time, TimeUnit unit) {
    const auto frame = static_cast<double>(frames_++);
    if (!std::isfinite(time)) return 0;
    // At some widths ffmpeg 5.1 loses a filter's timestamps, and passes INT64_MIN ticks in their
    // place. The frames can be counted instead if a tick is a frame.
    if (time < -1e12) {
        const double per_second = unit == TimeUnit::seconds ? 1 : 1000;
        const double tick_s = time / per_second / static_cast<double>(INT64_MIN);
        constexpr double shortest_frame_s = 1.0 / 241;
        return tick_s > shortest_frame_s ? std::optional(frame * tick_s) : std::nullopt;
    }
    if (unit == TimeUnit::unknown) unit = infer_unit(time);
    if (unit == TimeUnit::seconds) return time;
    // ffmpeg's source rounds to whole milliseconds, which would judder. Frames at 24, 30, 60 and
    // 120 a second lie on this grid, and those at 25, 50 and 100 lose nothing.
    const double on_grid = std::round(time * 0.12) / 120;
    return std::round(on_grid * 1000) == time ? on_grid : time / 1000;
}

}  // namespace starwheel::frei0r
