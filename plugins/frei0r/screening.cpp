#include "frei0r/screening.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

namespace starwheel::frei0r {

std::string host_message(const Error& error, double speed) {
    if (!error || error->code != STARWHEEL_FLASHING) return error.message();
    return fmt::format(
        "error: {}; lower the clip's speed from {}, calm the scene, or put allow_flashing = true "
        "in its file",
        error->cause, speed);
}

std::string screen(Renderer& renderer, const std::string& identity, const Surface& surface,
                   double speed) {
    // At this size, each of the screen's patches is one pixel.
    constexpr int shorter_side = 180;
    constexpr double most_seconds = 30;
    constexpr size_t most_verdicts = 256;
    const auto side = [](int own, int other) {
        const double shape = std::clamp(1.0 * own / std::max(other, 1), 1.0, 4.0);
        return static_cast<int>(std::lround(shape * shorter_side));
    };
    const int width = side(surface.width, surface.height);
    const int height = side(surface.height, surface.width);
    const std::string key = fmt::format("{}x{} {} {}", width, height, speed, identity);

    static std::mutex mutex;
    static std::map<std::string, std::string> verdicts;
    // Held throughout: the threads that wait are mostly waiting for this very verdict.
    const std::scoped_lock lock(mutex);
    if (const auto known = verdicts.find(key); known != verdicts.end()) return known->second;
    const Error error = renderer.check(width, height, speed, most_seconds);
    std::string verdict = host_message(error, speed);
    if (error && error->code != STARWHEEL_FLASHING) return verdict;
    if (verdicts.size() == most_verdicts) verdicts.clear();
    return verdicts[key] = verdict;
}

}  // namespace starwheel::frei0r
