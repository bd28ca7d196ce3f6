#include "effects/wipe/wipe.h"

#include <cmath>
#include <numbers>

#include "effects/color_cache.h"
#include "effects/ramp_table.h"
#include "effects/wipe/shader.h"

namespace starwheel {
namespace {

class WipeAnimation final : public Animation {
public:
    WipeAnimation(const Wipe& wipe, const RenderContext& context)
        : wipe_(wipe),
          size_(context.size),
          clouds_(context.seed, 0.55F, 1.2F),
          fibers_({WipeShader::fiber_cycles_per_turn, 0.08F,
                   0.5 * context.reduction * context.size.shorter_side()},
                  context.seed) {
        shader_.clouds = &clouds_;
        shader_.fibers = &fibers_;
        // The corner of a wide frame is about as far from its middle as its shorter side is long.
        shader_.side_level = static_cast<float>(std::log2(size_.shorter_side()));
        shader_.arms = static_cast<float>(wipe.arms);
        shader_.arm_length = wipe.arms > 0 ? static_cast<float>(wipe.arm_length) : 0;
        shader_.roughness = static_cast<float>(0.35 * wipe.roughness);
        shader_.turns_per_level = static_cast<float>(-wipe.twist);
        // Winding crowds the fibres together.
        constexpr double tau = 2 * std::numbers::pi;
        const double slant = std::hypot(1.0, tau / std::numbers::ln2 * wipe.twist);
        shader_.fiber_cycle_per_radius = static_cast<float>(
            context.reduction * tau / (WipeShader::fiber_cycles_per_turn * slant));
        shader_.softness = static_cast<float>(wipe.softness);
        shader_.glow_size = static_cast<float>(wipe.glow_size);
    }

    void plan(double time_s, double opacity, FramePlan& plan) override {
        const double cover = wipe_.cover.at(time_s);
        const double reveal = wipe_.reveal.at(time_s);
        if (opacity == 0 || (cover >= 1 && reveal <= 0)) return;
        if (colors_.follow(wipe_.colors, time_s)) fill_ramp_table(colors_.colors(), shader_.ramp);
        const double x = wipe_.center_x.at(time_s) * size_.width;
        const double y = wipe_.center_y.at(time_s) * size_.height;
        const double corner =
            std::hypot(std::max(x, size_.width - x), std::max(y, size_.height - y));
        shader_.center = {static_cast<float>(x), static_cast<float>(y)};
        // An edge has gone once its nearest bulge has passed the corner, and the first one's glow
        // too.
        const double past_corner = shader_.most_bulge() + shader_.softness + 2 / corner;
        shader_.outer_level =
            level_at(cover, corner, past_corner + std::max(wipe_.glow_size - wipe_.softness, 0.0));
        shader_.inner_level = level_at(reveal, corner, past_corner);
        const double turns = wipe_.angle.at(time_s) / 360;
        shader_.turn = static_cast<float>(turns - std::floor(turns));
        shader_.flow = static_cast<float>(0.6 * (cover + reveal));
        shader_.glow = static_cast<float>(wipe_.glow.at(time_s));
        shader_.opacity = static_cast<float>(opacity);
        plan.add_shader(shader_);
    }

    void emit(size_t /*job*/, PrimitiveSink& /*sink*/) const override {}

private:
    // An edge's radius grows evenly at first, alike in any shape of frame. It ends `beyond` levels
    // past the farthest corner, which is `corner` pixels away.
    [[nodiscard]] float level_at(double progress, double corner, double beyond) const {
        constexpr float below_every_level = -100;
        if (progress <= 0) return below_every_level;
        const double late = progress * progress;
        const double to_corner = std::log2(corner) - shader_.side_level;
        return shader_.side_level +
               static_cast<float>(std::log2(progress) + late * (to_corner + late * beyond));
    }

    const Wipe& wipe_;
    Size size_;
    CloudTable clouds_;
    FiberTable fibers_;
    ColorCache colors_;
    WipeShader shader_;
};

}  // namespace

Params Wipe::params() {
    return {
        {.key = "cover",
         .field = &cover,
         .range = {0, 1},
         .help = "How far the layers before it have spread from the centre. At 0 the frame is "
                 "clear, and at 1 they fill it."},
        {.key = "reveal",
         .field = &reveal,
         .range = {0, 1},
         .help = "How far a hole in them has opened. At 1 the frame is clear again."},
        {.key = "center_x",
         .field = &center_x,
         .range = {-1, 2},
         .help = "Where both start, from the left."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-1, 2},
         .help = "The same, from the top."},
        {.key = "arms",
         .field = &arms,
         .range = {0, 16},
         .help = "The arms of the edge; 0 makes a ring.",
         .section = "Edge"},
        {.key = "arm_length",
         .field = &arm_length,
         .range = {0, 1},
         .help = "How far they reach ahead. At 1, their tips are twice as far out."},
        {.key = "twist",
         .field = &twist,
         .range = {-2, 2},
         .unit = "turns",
         .help =
             "How far they wind as the distance doubles. At 0 the edge bursts straight outward."},
        {.key = "angle",
         .field = &angle,
         .range = {-3600, 3600},
         .unit = "degrees",
         .help = "Turns them clockwise."},
        {.key = "roughness",
         .field = &roughness,
         .range = {0, 1},
         .help = "Tears the edge into wisps."},
        {.key = "softness",
         .field = &softness,
         .range = {0, 1},
         .help = "How gradually the wisps fade out."},
        {.key = "colors",
         .field = &colors,
         .range = {1, 64},
         .help = "The flames, from the edge to their tails.",
         .section = "Light"},
        {.key = "glow", .field = &glow, .range = {0, 50}, .help = "Their brightness."},
        {.key = "glow_size",
         .field = &glow_size,
         .range = {0.02, 2},
         .help = "Their length. At 1, they reach half way to the centre."},
    };
}

Cost Wipe::cost(const RenderContext& context) const {
    // A pixel near an edge takes as long as painting this many.
    constexpr double per_pixel = 10;
    constexpr double table_bytes = 1e7;
    return {per_pixel * context.area(), table_bytes};
}

std::unique_ptr<Animation> Wipe::animate(const RenderContext& context) const {
    return std::make_unique<WipeAnimation>(*this, context);
}

}  // namespace starwheel
