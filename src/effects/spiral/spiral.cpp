#include "effects/spiral/spiral.h"

#include "effects/color_cache.h"
#include "effects/cycle.h"
#include "effects/spiral/field.h"
#include "effects/spiral/gradient.h"

namespace starwheel {
namespace {

constexpr std::string_view radius_names[] = {"linear", "squared", "logarithmic"};

class SpiralAnimation final : public Animation {
public:
    SpiralAnimation(const Spiral& spiral, const RenderContext& context)
        : spiral_(spiral), context_(context), field_(spiral, context, 0) {}

    void plan(double time_s, double opacity, FramePlan& plan) override {
        if (!spiral_.twist.is_constant() || !spiral_.center_x.is_constant() ||
            !spiral_.center_y.is_constant()) {
            const int revision = field_.revision;
            field_ = SpiralField(spiral_, context_, time_s);
            field_.revision = revision + 1;
            watch_.forget();
        }
        if (watch_.follow(spiral_.colors, time_s)) {
            gradient_ = filtered_gradient(watch_.colors(), spiral_.banded, spiral_.channels,
                                          field_.tiers());
        }
        const double cycles =
            cycles_at(spiral_.speed, context_.loop_s, time_s) + spiral_.phase.at(time_s);
        cycle_gradient(gradient_, field_.tiers(), cycles - std::floor(cycles), opacity, palette_);
        plan.brushes.push_back({.shape = Shape::field, .field = &field_, .palette = palette_});
    }

    void emit(size_t /*job*/, PrimitiveSink& /*sink*/) const override {}

private:
    const Spiral& spiral_;
    RenderContext context_;
    SpiralField field_;
    ColorCache watch_;
    std::vector<LinearRgba16> gradient_;
    std::vector<LinearRgba16> palette_;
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

LoopInfo Spiral::loop_info(double loop_s) const {
    return cycling(speed, loop_s);
}

std::unique_ptr<Animation> Spiral::animate(const RenderContext& context) const {
    return std::make_unique<SpiralAnimation>(*this, context);
}

}  // namespace starwheel
