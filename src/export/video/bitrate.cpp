#include "export/video/bitrate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "export/sound/sound_track.h"

namespace starwheel {

Result<double> parse_bitrate(std::string_view text) {
    constexpr Unit units[] = {{"k", 1e3}, {"m", 1e6}, {"g", 1e9}, {"", 1}};
    std::string number = lower_case(trimmed(text));
    for (const std::string_view ending : {"bit/s", "bps"}) {
        if (number.ends_with(ending)) number.resize(number.size() - ending.size());
    }
    const auto rate = parse_with_unit(number, units);
    if (rate && *rate >= 1e4 && *rate <= 1e10) return *rate;
    return Error{fmt::format("{} is not a bit rate from 10k to 10G", in_quotes(text)),
                 "write one such as 25M or 8000k, in bits a second"};
}

std::optional<double> max_video_bitrate(const Clip& clip) {
    const std::optional<double> cap = clip.options.max_bitrate;
    return cap ? std::optional(std::max(*cap - sound_bitrate(clip), *cap / 2)) : cap;
}

// Any stretch of a stream holds at most the rate over that time, plus one buffer. So the two
// together make the ceiling. A repeat starts with a fresh buffer, which is why it shrinks for a
// period under a second.
RateControl::RateControl(const Clip& clip, double ceiling) {
    constexpr double buffer_share = 0.15;
    const double period_s = std::min(clip.fps().seconds(clip.period()), 1.0);
    kbit_per_s = static_cast<int64_t>((1 - buffer_share) * ceiling / 1000);
    buffer_kbit =
        std::max<int64_t>(static_cast<int64_t>(buffer_share * period_s * ceiling / 1000), 1);
}

double bitrate_ceiling(const Clip& clip, std::span<const double> level_limits) {
    constexpr double pixel_rate_of_1080p60 = 1920.0 * 1088 * 60;
    const double pixel_rate = static_cast<double>(clip.size().area()) * clip.fps().per_second();
    // The best quality takes about four times the bits of the default.
    const double wanted =
        level_limits.front() * std::max(pixel_rate / pixel_rate_of_1080p60, 1.0) *
        std::pow(4.0, (clip.quality() - default_quality) / (100.0 - default_quality));
    const double limit = *std::lower_bound(level_limits.begin(), level_limits.end() - 1, wanted);
    return std::min(limit, max_video_bitrate(clip).value_or(limit));
}

Failure check_bitrate(const Clip& clip, uint64_t bytes, int64_t frames) {
    constexpr double header_bytes = 4096;
    const double seconds = std::max(clip.fps().seconds(frames), 1.0);
    const double rate = 8 * (static_cast<double>(bytes) - header_bytes) / seconds;
    if (rate <= max_video_bitrate(clip).value_or(rate)) return std::nullopt;
    return Error{fmt::format("the encoder could not bring this video under {:.3g} Mbit/s",
                             (rate + sound_bitrate(clip)) / 1e6),
                 "allow more, or lower the size or the frame rate",
                 {"--max-bitrate"}};
}

}  // namespace starwheel
