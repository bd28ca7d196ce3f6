#include "effects/spiral/spiral.h"

#include <fmt/format.h>

#include <algorithm>

#include "effects/color_cache.h"
#include "effects/cycle.h"
#include "effects/spiral/field.h"
#include "effects/spiral/gradient.h"
#include "effects/spiral/lit_animation.h"

namespace starwheel {
namespace {

constexpr std::string_view radius_names[] = {"linear", "squared", "logarithmic"};

class SpiralAnimation final : public Animation {
public:
    SpiralAnimation(const Spiral& spiral, const RenderContext& context)
        : spiral_(spiral), context_(context), field_(spiral, context, 0), still_shape_(shape()) {}

    bool accept_new_curves() override { return spiral_.is_plain() && still_shape_ == shape(); }

    void plan(double time_s, double opacity, FramePlan& plan) override {
        if (!still_shape_) {
            const int revision = field_.revision;
            field_ = SpiralField(spiral_, context_, time_s);
            field_.revision = revision + 1;
            watch_.forget();
        }
        if (watch_.follow(spiral_.colors, time_s)) {
            gradient_ = filtered_gradient(watch_.colors(), spiral_.banded, spiral_.channels,
                                          field_.tiers());
        }
        const double cycles = cycles_at(spiral_.speed, context_.loop_s, time_s, plan.input.motion) +
                              spiral_.phase.at(time_s);
        cycle_gradient(gradient_, field_.tiers(), cycles - std::floor(cycles), opacity, palette_);
        plan.brushes.push_back({.shape = Shape::field, .field = &field_, .palette = palette_});
    }

    void emit(size_t /*job*/, PrimitiveSink& /*sink*/) const override {}

private:
    // What the field was computed from, unless that moves.
    using FieldShape = std::optional<std::tuple<double, double, double, size_t>>;
    [[nodiscard]] FieldShape shape() const {
        if (!spiral_.twist.is_constant() || !spiral_.center_x.is_constant() ||
            !spiral_.center_y.is_constant())
            return std::nullopt;
        return std::tuple(spiral_.twist.most(), spiral_.center_x.most(), spiral_.center_y.most(),
                          spiral_.colors.values().front().size());
    }

    const Spiral& spiral_;
    RenderContext context_;
    SpiralField field_;
    FieldShape still_shape_;
    ColorCache watch_;
    std::vector<LinearRgba16> gradient_;
    std::vector<LinearRgba16> palette_;
};

}  // namespace

Params Spiral::params() {
    return joined({band_params(), surface_params(), light_params()});
}

Params Spiral::surface_params() {
    return {
        {.key = "relief",
         .field = &relief,
         .range = {0, 1},
         .help = "Turns the bands into folds that overlap and shadow each other.",
         .section = "Surface"},
        {.key = "folds",
         .field = &folds,
         .range = {1, 3},
         .help = "Folds in each cycle of the colours."},
        {.key = "ripple",
         .field = &ripple,
         .range = {0, 1},
         .help = "Makes the bands wave like cloth."},
        {.key = "bend",
         .field = &bend,
         .range = {0, 1},
         .help = "Pushes each turn aside, like a winding tunnel."},
        {.key = "fibers",
         .field = &fibers,
         .range = {0, 2},
         .help = "Fine threads along the bands, or shafts of light along rays."},
        {.key = "fiber_size",
         .field = &fiber_size,
         .range = {0.01, 1},
         .unit = "cycles",
         .help = "The width of the widest fibres."},
        {.key = "sparks",
         .field = &sparks,
         .range = {0, 200},
         .help = "The brightness of sparks that run along the bands."},
        {.key = "glitter",
         .field = &glitter,
         .range = {0, 200},
         .help = "The brightness of tiny flakes in the bands, which glint where they are lit."},
        {.key = "smoke",
         .field = &smoke,
         .range = {0, 1},
         .help = "Billows of smoke, which the light shines through."},
        {.key = "flow",
         .field = &flow,
         .range = {-2, 2},
         .unit = "cycles/s",
         .help = "How fast ripples, highlights, sparks and smoke move. It is fitted to the loop."},
    };
}

Params Spiral::light_params() {
    return {
        {.key = "sheen",
         .field = &sheen,
         .range = {0, 20},
         .help = "Glossy highlights on the folds.",
         .section = "Light"},
        {.key = "sheen_color", .field = &sheen_color, .help = "The colour of those highlights."},
        {.key = "light_angle",
         .field = &light_angle,
         .range = {-720, 720},
         .unit = "degrees",
         .help = "Where the light on the folds comes from: 0 is the right, 90 above."},
        {.key = "rim",
         .field = &rim,
         .range = {0, 100},
         .help = "The brightness of a line of light along the edge of each fold."},
        {.key = "rim_color",
         .field = &rim_color,
         .help = "The colour of those lines, and of sparks and glitter."},
        {.key = "core",
         .field = &core,
         .range = {0, 200},
         .help = "The brightness of a light at the centre, which the folds reflect."},
        {.key = "core_size",
         .field = &core_size,
         .range = {4, 1000},
         .unit = "px",
         .help = "The radius of that light."},
        {.key = "core_color", .field = &core_color, .help = "The colour of that light."},
        {.key = "hole",
         .field = &hole,
         .range = {0, 1000},
         .unit = "px",
         .help = "The radius of a darkness at the centre."},
        {.key = "falloff",
         .field = &falloff,
         .range = {0, 2},
         .help = "Dims the bands with their distance from the centre."},
    };
}

Params Spiral::band_params() {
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
    LoopInfo result = cycling(speed, loop_s);
    if (is_plain()) return result;
    // No two arms are alike, so it repeats only with the loop.
    if (!speed.is_still() || !flow.is_still()) result.period_s.reset();
    const double fitted = loop_s > 0 ? cycles_at(flow, loop_s, loop_s) / loop_s : flow.mean();
    if (was_fitted(flow.mean(), fitted))
        result.notes.push_back(
            fmt::format("flow is {:.4g} cycles a second, to fit the loop", fitted));
    return result;
}

bool Spiral::is_plain() const {
    const auto amounts = {&relief, &ripple, &bend, &fibers, &sparks, &glitter,
                          &smoke,  &sheen,  &rim,  &core,   &hole,   &falloff};
    return std::all_of(amounts.begin(), amounts.end(),
                       [](const Curve<double>* amount) { return amount->most() == 0; });
}

Cost Spiral::cost(const RenderContext& context) const {
    constexpr double table_bytes = 1e7;
    if (!is_plain()) return {12 * context.area(), table_bytes};
    return {4 * context.area(), sizeof(uint16_t) * context.area()};
}

std::unique_ptr<Animation> Spiral::animate(const RenderContext& context) const {
    if (!is_plain()) return animate_lit(*this, context);
    return std::make_unique<SpiralAnimation>(*this, context);
}

}  // namespace starwheel
