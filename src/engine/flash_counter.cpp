#include "engine/flash_counter.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace starwheel {
namespace {

constexpr double never_s = -std::numeric_limits<double>::infinity();

// The rules leave darkness open. Light under the first sum has no hue and counts as grey. States
// whose channels differ by less than the second in all are noise in a shadow.
constexpr float least_light_for_hue = 0.005F;
constexpr float least_red_change = 0.02F;

bool is_saturated(FlashColor color) {
    return color.red >= flash_rules::saturated_red_share * (color.red + color.green + color.blue);
}

float squared_length(float u, float v) {
    return u * u + v * v;
}

}  // namespace

inline FlashCounter::Hue FlashCounter::Hue::of(FlashColor color) {
    const bool is_dark = color.red + color.green + color.blue < least_light_for_hue;
    const auto [r, g, b] = is_dark ? FlashColor{1, 1, 1} : color;
    // sRGB to CIE XYZ to u'v', in one step.
    const float per_total = 1 / (3.6593F * r + 11.4432F * g + 4.115F * b);
    const float u = (1.6496F * r + 1.4304F * g + 0.722F * b) * per_total;
    const float v = (1.9134F * r + 6.4368F * g + 0.6498F * b) * per_total;
    return {color, u, v, squared_length(u - 0.4508F, v - 0.5229F), is_saturated({r, g, b})};
}

inline bool FlashCounter::Hue::is_far_from(const Hue& other) const {
    return squared_length(u - other.u, v - other.v) >=
               squared_length(flash_rules::chromaticity_change, 0) &&
           std::abs(color.red - other.color.red) + std::abs(color.green - other.color.green) +
                   std::abs(color.blue - other.color.blue) >=
               least_red_change;
}

// No two saturated reds are far enough apart, so each transition leads either to one or from one.
// The extremes catch a change in several steps, and the last state one between other hues.
inline int FlashCounter::RedHueSwing::follow(FlashColor color, int heading) {
    const Hue now = Hue::of(color);
    const auto leaves = [&](const Hue& from) {
        return from.is_saturated_red && now.is_far_from(from);
    };
    int turn = 0;
    if (now.is_saturated_red) {
        if (heading <= 0 && (now.is_far_from(least_red) || now.is_far_from(last))) turn = 1;
        if (!reddest.is_saturated_red || now.from_red <= reddest.from_red) reddest = now;
    } else if (heading >= 0 && (leaves(reddest) || leaves(last))) {
        turn = -1;
    }
    if (now.from_red >= least_red.from_red) least_red = now;
    if (turn != 0) reddest = least_red = now;
    last = now;
    return turn;
}

inline int FlashCounter::RedLevelSwing::follow(FlashColor color, int heading) {
    const Level now{color.red - color.green - color.blue, is_saturated(color)};
    if (now.excess <= 0 || low.excess == 0) {
        low = high = now.excess > 0 ? now : Level{};
        return 0;
    }
    const auto is_transition = [](Level from, Level to) {
        return to.excess - from.excess >= flash_rules::red_level_change &&
               (from.is_saturated || to.is_saturated);
    };
    const int turn = heading <= 0 && is_transition(low, now)    ? 1
                     : heading >= 0 && is_transition(now, high) ? -1
                                                                : 0;
    if (turn != 0 || now.excess < low.excess) low = now;
    if (turn != 0 || now.excess > high.excess) high = now;
    return turn;
}

void FlashCounter::start(std::span<const FlashColor> colors, double time_s) {
    start_s_ = time_s;
    colors_.assign(colors.begin(), colors.end());
    luminance_.resize(colors.size());
    red_hue_.resize(colors.size());
    red_level_.assign(colors.size(), {});
    for (size_t place = 0; place < colors.size(); ++place) {
        const Hue hue = Hue::of(colors[place]);
        luminance_[place] = {hue.color.luminance(), hue.color.luminance()};
        red_hue_[place] = {hue, hue, hue};
        red_level_[place].follow(hue.color, 0);
    }
    for (Transitions& transitions : transitions_) {
        for (std::vector<double>& times_s : transitions.times_s)
            times_s.assign(colors.size(), never_s);
        transitions.latest_s.fill(never_s);
        transitions.headings.assign(colors.size(), 0);
        transitions.began_moving.assign(colors.size(), 1);
    }
    sums_.resize(Size{grid_.places.width + 1, grid_.places.height + 1}.area());
}

// A swing that began before the first frame is found late, and would crowd the first second, so it
// is not counted. Such a place changes in both of the next two frames, without turning round.
void FlashCounter::note_first_motion(std::span<const FlashColor> colors) {
    for (Transitions& transitions : transitions_) {
        for (size_t place = 0; place < colors.size(); ++place) {
            if (colors[place] == colors_[place]) transitions.began_moving[place] = 0;
        }
    }
}

void FlashCounter::record(Transitions& transitions, size_t place, int heading,
                          double time_s) const {
    constexpr double longest_swing_s = 0.5 / flash_rules::most_flashes_per_second;
    const bool is_first = transitions.headings[place] == 0;
    transitions.headings[place] = static_cast<int8_t>(heading);
    if (is_first && frames_ > 2 && transitions.began_moving[place] != 0 &&
        time_s - start_s_ < longest_swing_s) {
        return;
    }
    for (size_t age = 0; age < transitions.times_s.size(); ++age) {
        transitions.latest_s[age] = std::max(transitions.latest_s[age], time_s);
        std::swap(transitions.times_s[age][place], time_s);
    }
}

void FlashCounter::add(std::span<const FlashColor> colors, double time_s) {
    if (frames_ == 0) start(colors, time_s);
    if (frames_ == 1 || frames_ == 2) note_first_motion(colors);
    for (size_t place = 0; place < colors.size(); ++place) {
        const FlashColor color = colors[place];
        if (color == colors_[place]) continue;
        colors_[place] = color;
        const auto follow = [&](FlashKind kind, auto& swing, auto value) {
            Transitions& transitions = transitions_[static_cast<size_t>(kind)];
            if (const int turn = swing.follow(value, transitions.headings[place]))
                record(transitions, place, turn, time_s);
        };
        follow(FlashKind::luminance, luminance_[place], color.luminance());
        follow(FlashKind::red_hue, red_hue_[place], color);
        follow(FlashKind::red_level, red_level_[place], color);
    }
    if (frames_++ != 2) return;
    for (Transitions& transitions : transitions_) {
        for (size_t place = 0; place < colors.size(); ++place) {
            if (transitions.began_moving[place] != 0 && transitions.times_s[1][place] == never_s)
                transitions.times_s[0][place] = never_s;
        }
    }
}

FlashArea FlashCounter::busiest_field(FlashKind kind, int transitions, double since_s,
                                      double least_share) {
    const Transitions& all = transitions_[static_cast<size_t>(kind)];
    const auto age = static_cast<size_t>(transitions - 1);
    if (frames_ == 0 || all.latest_s[age] <= since_s) return {};
    const auto is_recent = [&](double time_s) { return time_s > since_s; };
    const std::vector<double>& times_s = all.times_s[age];
    const auto in_field = static_cast<double>(grid_.field.area());
    if (static_cast<double>(std::count_if(times_s.begin(), times_s.end(), is_recent)) <=
        least_share * in_field) {
        return {};
    }
    // Sums of everything above and to the left give each field's count.
    const auto sum = [&](int x, int y) -> int& {
        return sums_[Size{grid_.places.width + 1, y}.area() + static_cast<size_t>(x)];
    };
    auto time_s = times_s.begin();
    int most = 0;
    FlashArea busiest;
    for (int y = 1; y <= grid_.places.height; ++y) {
        int in_row = 0;
        for (int x = 1; x <= grid_.places.width; ++x) {
            in_row += is_recent(*time_s++) ? 1 : 0;
            sum(x, y) = sum(x, y - 1) + in_row;
            const int left = x - grid_.field.width;
            const int top = y - grid_.field.height;
            if (left < 0 || top < 0) continue;
            const int inside = sum(x, y) - sum(left, y) - sum(x, top) + sum(left, top);
            if (inside > most) busiest = {left, top, inside / in_field};
            most = std::max(most, inside);
        }
    }
    return busiest;
}

}  // namespace starwheel
