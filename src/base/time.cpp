#include "base/time.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"

namespace starwheel {
namespace {

constexpr int max_frames_per_second = 1000;

FrameRate reduced(int64_t numerator, int64_t denominator) {
    const int64_t divisor = std::gcd(numerator, denominator);
    return {static_cast<int>(numerator / divisor), static_cast<int>(denominator / divisor)};
}

FrameRate from_decimal(double rate) {
    for (const int whole : {24, 30, 48, 60, 120, 240}) {
        if (std::abs(rate - whole / 1.001) < 0.005) return {whole * 1000, 1001};
    }
    return reduced(std::llround(rate * 1000), 1000);
}

std::optional<double> parse_clock(std::string_view text) {
    const auto fields = split(text, ':');
    if (fields.size() > 3) return std::nullopt;
    double seconds = 0;
    for (size_t i = 0; i < fields.size(); ++i) {
        const auto field = parse_number(fields[i]);
        if (!field || std::signbit(*field) || (i > 0 && *field >= 60)) return std::nullopt;
        seconds = seconds * 60 + *field;
    }
    return seconds;
}

constexpr Unit time_units[] = {{"ms", 0.001},   {"seconds", 1}, {"second", 1}, {"sec", 1},
                               {"minutes", 60}, {"minute", 60}, {"min", 60},   {"hours", 3600},
                               {"hour", 3600},  {"s", 1},       {"m", 60},     {"h", 3600},
                               {"", 1}};

}  // namespace

int64_t FrameRate::frames(double seconds) const {
    return std::max<int64_t>(1, std::llround(seconds * per_second()));
}

FrameRate FrameRate::respaced(int64_t count, int64_t own) const {
    const int64_t common = std::gcd(count, own);
    count /= common;
    own /= common;
    double above = numerator * static_cast<double>(count);
    double below = denominator * static_cast<double>(own);
    // Terms too big to hold give a rate that is only very near.
    const double excess = std::max(std::max(above, below) / INT32_MAX, 1.0);
    above = std::max(above / excess, 1.0);
    below = std::max(below / excess, 1.0);
    return reduced(std::llround(above), std::llround(below));
}

Result<FrameRate> parse_frame_rate(std::string_view text) {
    const auto terms = split(text, '/');
    const auto numerator = parse_whole(terms.front(), 1, INT32_MAX);
    const auto denominator = parse_whole(terms.back(), 1, INT32_MAX);
    const bool ratio = terms.size() == 2 && numerator && denominator;
    const auto rate = ratio ? reduced(*numerator, *denominator).per_second() : parse_number(text);
    if (!rate) {
        return Error{fmt::format("{} is not a frame rate", in_quotes(text)),
                     "write one such as 60, 29.97 or 30000/1001"};
    }
    if (*rate < 1 || *rate > max_frames_per_second) {
        return Error{fmt::format("{} is outside 1 to {}", text, max_frames_per_second),
                     fmt::format("the nearest is {}", *rate < 1 ? 1 : max_frames_per_second)};
    }
    return ratio ? reduced(*numerator, *denominator) : from_decimal(*rate);
}

std::string to_string(FrameRate rate) {
    if (rate.denominator == 1) return fmt::to_string(rate.numerator);
    return fmt::format("{}/{}", rate.numerator, rate.denominator);
}

Result<double> parse_seconds(std::string_view text) {
    const std::string lower = lower_case(trimmed(text));
    const auto seconds = lower.find(':') == std::string::npos ? parse_with_unit(lower, time_units)
                                                              : parse_clock(lower);
    if (!seconds) {
        return Error{fmt::format("{} is not a time", in_quotes(text)),
                     "write one such as 2.5, 90s, 10m or 1:30:00"};
    }
    if (std::abs(*seconds) > max_seconds) {
        return Error{fmt::format("{} is past the limit of {:.0f} seconds", text, max_seconds)};
    }
    return *seconds;
}

}  // namespace starwheel
