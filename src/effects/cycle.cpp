#include "effects/cycle.h"

#include <fmt/format.h>

#include "base/flash_limits.h"

namespace starwheel {
namespace {

// A colour's value by one of WCAG's measures, and whether a flash may have it as its low end.
struct Measured {
    double value;
    bool qualifies;
};

int swings_per_cycle(std::vector<Measured> stops, double threshold) {
    const auto lowest = std::min_element(stops.begin(), stops.end(),
                                         [](Measured a, Measured b) { return a.value < b.value; });
    std::rotate(stops.begin(), lowest, stops.end());
    int swings = 0;
    bool rising = true;
    Measured extreme = stops.front();
    for (const Measured stop : stops) {
        const double change = rising ? stop.value - extreme.value : extreme.value - stop.value;
        if (change >= threshold) {
            swings += rising && extreme.qualifies ? 1 : 0;
            rising = !rising;
        }
        if (change >= threshold || change < 0) extreme = stop;
    }
    return swings;
}

// What is added to a speed, to make whole cycles in a loop.
double speed_trim(const Rate& speed, double loop_s) {
    const double hz = speed.mean();
    if (loop_s == 0 || hz == 0) return 0;
    // A speed that varies keeps moving, even if it goes nowhere.
    if (!speed.curve().is_constant()) return std::round(hz * loop_s) / loop_s - hz;
    return std::copysign(snapped_hz(std::abs(hz), loop_s), hz) - hz;
}

}  // namespace

int flashes_per_cycle(const Colors& colors, Channels channels) {
    std::vector<Measured> general;
    std::vector<Measured> red;
    for (const Color color : colors) {
        const Color shown = channels.of(color);
        const double light = luminance(shown);
        const double own = linear_from_level(shown.red);
        const double rest = linear_from_level(shown.green) + linear_from_level(shown.blue);
        general.push_back({light, light < wcag::darker_end_below});
        red.push_back({std::min(rest - own, 0.0), own >= wcag::saturated_red_share * (own + rest)});
    }
    return std::max({1, swings_per_cycle(general, wcag::luminance_change),
                     swings_per_cycle(red, wcag::red_change)});
}

double cycles_at(const Rate& speed, double loop_s, double time_s) {
    return speed.integral(0, time_s) + speed_trim(speed, loop_s) * time_s;
}

LoopInfo cycling(const Rate& speed, double loop_s, int flashes) {
    const double trim = speed_trim(speed, loop_s);
    const double used = speed.mean() + trim;
    double fastest = 0;
    for (const double hz : speed.curve().values()) fastest = std::max(fastest, std::abs(hz + trim));
    LoopInfo result{.fastest_cycle_hz = fastest * flashes,
                    .period_s = used == 0 ? 0 : 1 / std::abs(used),
                    .has_gradients = true};
    if (was_fitted(speed.mean(), used))
        result.notes.push_back(
            fmt::format("speed is {:.4g} cycles a second, to fit the loop", used));
    return result;
}

}  // namespace starwheel
