#include "effects/wormhole/wormhole.h"

#include <cmath>
#include <numbers>

#include "base/hash.h"
#include "effects/color_cache.h"
#include "effects/ramp_table.h"
#include "effects/starfield/camera_path.h"
#include "effects/wormhole/shader.h"

namespace starwheel {
namespace {

// How each tube differs: multiples of `radius`, `twist` and `spin`; the depth that one copy of the
// clouds covers; and its shift through the colours.
struct TubeShape {
    double radius;
    double twist;
    double spin;
    double length;
    double hue;
};

constexpr TubeShape tube_shapes[] = {
    {1.6, 0.5, 0.4, 1.2, -0.06}, {1.1, 1, 0.9, 1.5, 0.07}, {0.74, 1.3, 1.5, 1.8, 0}};

float fraction_of(double value) {
    return static_cast<float>(value - std::floor(value));
}

class WormholeAnimation final : public Animation {
public:
    WormholeAnimation(const Wormhole& wormhole, const RenderContext& context)
        : wormhole_(wormhole),
          context_(context),
          path_(wormhole.flight, context.loop_s),
          clouds_(context.seed, 0.58F, 1.2F),
          fibers_({WormholeShader::fiber_cycles_per_turn, 0.05F,
                   context.reduction * context.size.shorter_side() * 0.75},
                  context.seed) {
        shader_.clouds = &clouds_;
        shader_.fiber_table = &fibers_;
        shader_.reduction = static_cast<float>(context.reduction);
    }

    void plan(double time_s, double opacity, FramePlan& plan) override {
        if (opacity == 0) return;
        if (colors_.follow(wormhole_.colors, time_s))
            fill_ramp_table(colors_.colors(), shader_.ramp);
        shader_.radius = static_cast<float>(wormhole_.radius.at(time_s) * context_.scale());
        const double gain = path_.perspective(time_s).gain;
        const double turns = std::abs(wormhole_.twist) / gain;
        shader_.turns_per_depth = static_cast<float>(turns);
        shader_.texels_per_depth = static_cast<float>(CloudTable::side * (0.6 / gain + turns));
        set_axis(time_s, plan.input);
        for (size_t i = 0; i < shader_.tubes.size(); ++i)
            shader_.tubes[i] = tube(i, time_s, plan.input);
        set_light(time_s, opacity);
        plan.add_shader(shader_);
    }

    void emit(size_t /*job*/, PrimitiveSink& /*sink*/) const override {}
    bool accept_new_curves() override { return true; }

private:
    // A parabola through the camera's path at the far plane, half way and at the camera.
    void set_axis(double time_s, const LiveInput& input) {
        const double scale = context_.scale();
        const Point2 farthest = path_.swerve(time_s, 1) * scale;
        const Point2 half = path_.swerve(time_s, 0.5) * scale - farthest;
        const Point2 nearest = path_.swerve(time_s, 0) * scale - farthest;
        const Point2 first = 4.0 * half - nearest;
        const Point2 second = nearest - first;
        const Point2 ahead = path_.vanishing_point(time_s, context_) + path_.shift(time_s, input);
        shader_.far_end = std::complex<float>(ahead * scale + farthest);
        shader_.bend = {std::complex<float>(first), std::complex<float>(second)};
        // A sharper bend is spread over more of the tunnel, so that no ring crosses another.
        const double steepest = std::sqrt(std::norm(first) + 0.1 * std::norm(second));
        shader_.bend_radius = static_cast<float>(std::hypot(shader_.radius, 1.2F * steepest));
    }

    // In a loop, each tube in turn fades out, goes back to where it was a loop ago, and fades in.
    // So any speed, roll and spin close the loop.
    [[nodiscard]] WormholeShader::Tube tube(size_t index, double time_s,
                                            const LiveInput& input) const {
        constexpr double renewals[] = {0.125, 0.5, 0.8125};
        constexpr double fade = 0.17;
        const double loop_s = context_.loop_s;
        const Perspective perspective = path_.perspective(time_s);
        const ChangedMotion& motion = input.motion;
        time_s = motion.held(time_s);
        double weight = 1;
        if (loop_s > 0 && wormhole_.walls_move()) {
            const double from_renewal = time_s / loop_s - renewals[index];
            const double faded = std::min(std::abs(std::remainder(from_renewal, 1.0)) / fade, 1.0);
            weight = faded * faded * (3 - 2 * faded);
            if (from_renewal > 0) time_s -= loop_s;
        }
        const TubeShape& shape = tube_shapes[index];
        const uint64_t bits = hash(context_.seed, static_cast<int64_t>(index));
        const auto travel = [&](const Rate& rate) {
            return rate.integral(0, time_s) + motion.travel(rate);
        };
        const double advance = travel(wormhole_.flight.speed) * (1 - path_.near_plane()) +
                               travel(wormhole_.flow) - perspective.bias / perspective.gain;
        const double depths = shape.radius / perspective.gain;
        const double degrees = travel(wormhole_.flight.roll) + shape.spin * travel(wormhole_.spin);
        const double turns = degrees / 360 + input.turn / (2 * std::numbers::pi);
        const double twist = shape.twist * wormhole_.twist;
        return {.round = fraction_of(unit_from(bits) + twist * advance - turns),
                .along = fraction_of(unit_from(bits << 32) + advance / shape.length),
                .round_per_depth = static_cast<float>(depths * twist),
                .along_per_depth = static_cast<float>(depths / shape.length),
                .weight = static_cast<float>(weight),
                .hue = static_cast<float>(shape.hue),
                .has_detail = index > 0};
    }

    void set_light(double time_s, double opacity) {
        const auto now = [&](const Curve<double>& curve) {
            return static_cast<float>(curve.at(time_s));
        };
        shader_.brightness = now(wormhole_.brightness);
        shader_.fibers = now(wormhole_.fibers);
        shader_.ribs = now(wormhole_.ribs);
        shader_.dust = now(wormhole_.dust);
        shader_.filaments = now(wormhole_.filaments);
        shader_.filament_color = shader_light(wormhole_.filament_color.at(time_s), opacity);
        shader_.core = now(wormhole_.core);
        shader_.core_size = now(wormhole_.core_size) * static_cast<float>(context_.scale());
        shader_.core_color = shader_light(wormhole_.core_color.at(time_s), opacity);
        shader_.opacity = static_cast<float>(opacity);
    }

    const Wormhole& wormhole_;
    RenderContext context_;
    CameraPath path_;
    CloudTable clouds_;
    FiberTable fibers_;
    ColorCache colors_;
    WormholeShader shader_;
};

}  // namespace

Params Wormhole::params() {
    const Params own = {
        {.key = "radius",
         .field = &radius,
         .range = {20, 1000},
         .unit = "px",
         .help = "The tunnel's radius at the far plane."},
        {.key = "twist",
         .field = &twist,
         .range = {-2, 2},
         .unit = "turns",
         .help = "How far the walls wind between the camera and the far plane."},
        {.key = "spin",
         .field = &spin,
         .range = {-360, 360},
         .unit = "degrees/s",
         .help = "How fast the walls turn clockwise, on top of the camera's roll."},
        {.key = "flow",
         .field = &flow,
         .range = {-8, 8},
         .unit = "depths/s",
         .help = "How fast the walls stream toward the camera, on top of its speed."},
        {.key = "colors",
         .field = &colors,
         .range = {1, 64},
         .help = "The gas, from near and thin to far and thick.",
         .section = "Light"},
        {.key = "brightness",
         .field = &brightness,
         .range = {0, 16},
         .help = "Multiplies the light of the walls."},
        {.key = "fibers",
         .field = &fibers,
         .range = {0, 2},
         .help = "Combs the gas into fine threads along the tunnel."},
        {.key = "ribs",
         .field = &ribs,
         .range = {0, 1},
         .help = "Gathers the gas into hoops round the tunnel."},
        {.key = "dust",
         .field = &dust,
         .range = {0, 1},
         .help = "How much dark lanes hide the gas behind them."},
        {.key = "filaments",
         .field = &filaments,
         .range = {0, 100},
         .help = "The brightness of thin veins of light in the gas."},
        {.key = "filament_color", .field = &filament_color, .help = "The colour of those veins."},
        {.key = "core",
         .field = &core,
         .range = {0, 200},
         .help = "The brightness of the light at the far end."},
        {.key = "core_size",
         .field = &core_size,
         .range = {4, 1000},
         .unit = "px",
         .help = "The radius of that light."},
        {.key = "core_color", .field = &core_color, .help = "The colour of that light."},
    };
    // Drifting would leave the tunnel, and its walls are never out of focus.
    Params camera = flight.flight_params();
    std::erase_if(camera, [](const Param& param) { return param.key.starts_with("drift"); });
    return joined({own, camera});
}

LoopInfo Wormhole::loop_info(double loop_s) const {
    LoopInfo result{.has_gradients = true};
    CameraPath(flight, loop_s).describe(result);
    if (walls_move() && loop_s > 0 && loop_s < 3)
        result.notes.emplace_back(
            "the walls change shape to close the loop; a loop of 3 s or more is calmer");
    return result;
}

Cost Wormhole::cost(const RenderContext& context) const {
    // A pixel takes as long as painting this many.
    constexpr double per_pixel = 20;
    constexpr double table_bytes = 1e7;
    return {per_pixel * context.area(), table_bytes};
}

std::unique_ptr<Animation> Wormhole::animate(const RenderContext& context) const {
    return std::make_unique<WormholeAnimation>(*this, context);
}

}  // namespace starwheel
