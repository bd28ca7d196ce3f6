#include "effects/spiral/spiral.h"

#include <fmt/format.h>

#include "base/flash_limits.h"
#include "effects/cycle.h"
#include "effects/spiral/field.h"
#include "effects/spiral/gradient.h"

namespace starwheel {
namespace {

constexpr std::string_view radius_names[] = {"linear", "squared", "logarithmic"};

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

// One cycle of the colours may hold several flashes, general or red.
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

class SpiralAnimation final : public Animation {
public:
    SpiralAnimation(const Spiral& spiral, const Stage& stage)
        : spiral_(spiral), speed_trim_(spiral.speed_trim(stage.loop_s)), field_(spiral, stage) {}

    void plan(double time_s, double opacity, Plan& plan) override {
        spiral_.colors.read(time_s, wanted_colors_);
        if (colors_ != wanted_colors_) {
            colors_ = wanted_colors_;
            gradient_ =
                filtered_gradient(colors_, spiral_.banded, spiral_.channels, field_.tiers());
        }
        const double cycles =
            spiral_.speed.integral(0, time_s) + speed_trim_ * time_s + spiral_.phase.at(time_s);
        cycle_gradient(gradient_, field_.tiers(), cycles - std::floor(cycles), opacity, palette_);
        plan.brushes.push_back({.shape = Shape::field, .field = &field_, .palette = palette_});
    }

    void emit(size_t /*job*/, PrimitiveSink& /*sink*/) const override {}

private:
    const Spiral& spiral_;
    double speed_trim_;
    SpiralField field_;
    Colors colors_;
    Colors wanted_colors_;
    std::vector<Light> gradient_;
    std::vector<Light> palette_;
};

}  // namespace

Params Spiral::params() {
    return {
        {.key = "arms",
         .field = &arms,
         .range = {-64, 64},
         .help =
             "Cycles of the colours round the centre. 0 gives rings; negative, the other hand."},
        {.key = "twist",
         .field = &twist,
         .range = {-64, 64},
         .help =
             "Cycles from the centre out to 540 px, or from 34 px if logarithmic. 0 gives rays."},
        {.key = "radius",
         .field = &radius,
         .choices = radius_names,
         .help = "Bands keep their width, tighten outward, or tighten inward like a tunnel."},
        {.key = "center_x",
         .field = &center_x,
         .range = {-2, 3},
         .help = "The centre: 0 is the left edge and 1 the right."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 3},
         .help = "The centre: 0 is the top edge and 1 the bottom."},
        {.key = "speed",
         .field = &speed,
         .range = {-30, 30},
         .unit = "cycles/s",
         .help =
             "Positive moves the bands outward if twist is positive. It is fitted to the loop."},
        {.key = "phase",
         .field = &phase,
         .range = {-1, 1},
         .unit = "cycles",
         .help = "Where the colours start."},
        {.key = "colors",
         .field = &colors,
         .range = {1, 64},
         .help = "A gradient that runs through these and back to the first."},
        {.key = "banded",
         .field = &banded,
         .help = "Flat bands of those colours, with crisp edges."},
        {.key = "channels", .field = &channels, .help = "The colour channels that are on."},
    };
}

double Spiral::speed_trim(double loop_s) const {
    const double hz = speed.mean();
    if (loop_s == 0 || hz == 0) return 0;
    // A speed that varies keeps moving, even if it goes nowhere.
    if (!speed.curve().is_constant()) return std::round(hz * loop_s) / loop_s - hz;
    return std::copysign(snapped_hz(std::abs(hz), loop_s), hz) - hz;
}

Behaviour Spiral::behaviour(double loop_s) const {
    const double asked = speed.mean();
    const double used = asked + speed_trim(loop_s);
    double fastest = 0;
    for (const double hz : speed.curve().values())
        fastest = std::max(fastest, std::abs(hz + used - asked));
    int flashes = 0;
    for (const Colors& list : colors.values())
        flashes = std::max(flashes, flashes_per_cycle(list, channels));
    Behaviour result{.fastest_cycle_hz = fastest * flashes,
                     .period_s = used == 0 ? 0 : 1 / std::abs(used),
                     .has_gradients = true};
    if (was_fitted(asked, used))
        result.notes.push_back(
            fmt::format("speed is {:.4g} cycles a second, to fit the loop", used));
    return result;
}

std::unique_ptr<Animation> Spiral::animate(const Stage& stage) const {
    return std::make_unique<SpiralAnimation>(*this, stage);
}

}  // namespace starwheel
