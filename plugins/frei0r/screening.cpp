#include "frei0r/screening.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

namespace starwheel::frei0r {

namespace {

// In seconds of playing. A part reaches into the next, so that no flash at a seam is lost.
constexpr double part_s = 20;
constexpr double overlap_s = 1.5;

}  // namespace

Stretch Stretch::around(double scene_s, double pace, double loop_s) {
    const double length_s = part_s * pace;
    if (pace == 0 || (loop_s > 0 && loop_s <= length_s)) return {pace};
    const double within_s = loop_s > 0 ? std::fmod(scene_s, loop_s) : scene_s;
    return {pace, false, length_s * std::floor(within_s / length_s)};
}

std::string verdict_on(const Stretch& stretch, Renderer& renderer, const std::string& identity,
                       const Surface& surface) {
    // At this size, each of the screen's patches is one pixel.
    constexpr int shorter_side = 180;
    constexpr size_t most_verdicts = 256;
    const auto side = [](int own, int other) {
        const double shape = std::clamp(1.0 * own / std::max(other, 1), 1.0, 4.0);
        return static_cast<int>(std::lround(shape * shorter_side));
    };
    const int width = side(surface.width, surface.height);
    const int height = side(surface.height, surface.width);
    const std::string key = fmt::format("{}x{} {} {} {} {}", width, height, surface.is_overlay,
                                        stretch.pace, stretch.from_s, identity);

    static std::mutex mutex;
    static std::map<std::string, std::string> verdicts;
    // Held throughout: the threads that wait are mostly waiting for this very verdict.
    const std::scoped_lock lock(mutex);
    if (const auto known = verdicts.find(key); known != verdicts.end()) return known->second;
    const Error error =
        stretch.is_whole_loop
            ? renderer.check(width, height, stretch.pace)
            : renderer.check_part(width, height, stretch.pace, stretch.from_s, part_s + overlap_s);
    if (error && error->code != STARWHEEL_FLASHING) return error.message();
    if (verdicts.size() == most_verdicts) verdicts.clear();
    return verdicts[key] = error.message();
}

}  // namespace starwheel::frei0r
