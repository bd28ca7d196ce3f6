#include "effects/sky/sky.h"

#include <cmath>
#include <numbers>

#include "effects/cycle.h"
#include "effects/sky/sky_painter.h"

namespace starwheel {
namespace {

// A sway is a figure of eight, this high for its width, like a starfield's.
constexpr double sway_height = 0.4;

// Above 8K, where a star is many pixels wide, a texel covers two by two pixels to save memory.
RenderContext sky_map_context(RenderContext context) {
    if (context.area() > 0x1p26)
        context.size = {(context.size.width + 1) / 2, (context.size.height + 1) / 2};
    return context;
}

// Room for the sway, and for the filter that follows it.
Size sky_margin(const Sky& sky, const RenderContext& context) {
    const double reach = sky.sway.most() * context.scale();
    return {static_cast<int>(reach) + 3, static_cast<int>(sway_height * reach) + 3};
}

class SkyAnimation final : public Animation, private PixelShader {
public:
    SkyAnimation(const Sky& sky, const RenderContext& context)
        : sky_(sky),
          context_(sky_map_context(context)),
          is_halved_(context_.size != context.size),
          painter_(sky, context_),
          margin_(sky_margin(sky, context_)),
          map_(context_.size, margin_) {}

    void plan(double time_s, double opacity, FramePlan& plan) override {
        const double gain = opacity * sky_.brightness.at(time_s) / SkyMap::full;
        const Curve<Color>* const colors[] = {&sky_.color, &sky_.bulge_color, &sky_.dust_color,
                                              &sky_.gas_color};
        for (size_t plane = 0; plane < SkyMap::plane_count; ++plane) {
            const LinearRgb light = light_of(colors[plane]->at(time_s));
            for (size_t c = 0; c < light.size(); ++c)
                view_.lights[plane][c] = static_cast<float>(gain * light[c]);
        }
        // A short loop sways less, and so no faster.
        const double hz = snapped_hz(1 / sky_.sway_period, context_.loop_s);
        const double reach =
            sky_.sway.at(time_s) * std::min(1.0, 1 / (sky_.sway_period * hz)) * context_.scale();
        const double phase = 2 * std::numbers::pi * phase_at(hz, time_s);
        view_.x = static_cast<float>(reach * std::sin(phase));
        view_.y = static_cast<float>(reach * sway_height * std::sin(2 * phase));

        plan.add_shader(*this);
        for (int top = 0; !is_painted_ && top < map_.size().height; top += SkyPainter::strip_rows)
            plan.add_job(*this, static_cast<size_t>(top), 0);
        is_painted_ = true;
    }

    void emit(size_t job, PrimitiveSink& /*sink*/) const override {
        painter_.paint_strip(static_cast<int>(job), map_);
    }

    bool accept_new_curves() override { return sky_margin(sky_, context_).width <= margin_.width; }

private:
    bool shade(int left, int y, int count, ShadedSpan& span) const override {
        if (!is_halved_) {
            map_.shade(view_, left, y, count, span);
            return true;
        }
        const int whole_vectors = (count + 7) / 8 * 8;
        map_.shade(view_, left / 2, y / 2, whole_vectors / 2, span);
        for (float* const values : {span.red, span.green, span.blue, span.coverage}) {
            for (int i = whole_vectors - 1; i > 0; --i) values[i] = values[i / 2];
        }
        return true;
    }

    const Sky& sky_;
    RenderContext context_;
    bool is_halved_;
    SkyPainter painter_;
    Size margin_;
    mutable SkyMap map_;  // Each job of the first frame paints its own rows.
    bool is_painted_ = false;
    SkyMap::View view_;
};

}  // namespace

Params Sky::params() {
    return {
        {.key = "angle",
         .field = &angle,
         .range = {-180, 180},
         .unit = "degrees",
         .help = "How the Milky Way lies: 0 is level, and 45 rises to the right.",
         .section = "Milky Way"},
        {.key = "width",
         .field = &width,
         .range = {100, 3000},
         .unit = "px",
         .help = "How wide it is. Its clouds grow with it."},
        {.key = "center_x",
         .field = &center_x,
         .range = {-2, 3},
         .help = "Its bulge: 0 is the left edge and 1 the right."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 3},
         .help = "Its bulge: 0 is the top edge and 1 the bottom."},
        {.key = "arch",
         .field = &arch,
         .range = {-1, 1},
         .help = "Bends its ends down, as a wide lens does; negative bends them up."},
        {.key = "bulge", .field = &bulge, .range = {0, 2}, .help = "How bright the bulge is."},
        {.key = "dust", .field = &dust, .range = {0, 1}, .help = "How much dark dust hides it."},
        {.key = "gas",
         .field = &gas,
         .range = {0, 1},
         .help = "How many patches of glowing gas it has."},
        {.key = "brightness",
         .field = &brightness,
         .range = {0, 16},
         .help = "Multiplies the light.",
         .section = "Light"},
        {.key = "glow",
         .field = &glow,
         .range = {0, 1},
         .help = "How bright the clouds are; 0 leaves only stars."},
        {.key = "stars",
         .field = &stars,
         .range = {0, 3},
         .help = "How bright the single stars are; 0 leaves only clouds."},
        {.key = "color", .field = &color, .help = "The colour of the band, and of hot stars."},
        {.key = "bulge_color",
         .field = &bulge_color,
         .help = "The colour of the bulge, and of cool stars."},
        {.key = "dust_color",
         .field = &dust_color,
         .help = "The colour of light that comes through thin dust."},
        {.key = "gas_color", .field = &gas_color, .help = "The colour of the glowing gas."},
        {.key = "sway",
         .field = &sway,
         .range = {0, 200},
         .unit = "px",
         .help = "How far the view swings, in a figure of eight. Give a starfield the same sway "
                 "and period to move them together.",
         .section = "Motion"},
        {.key = "sway_period",
         .field = &sway_period,
         .range = {0.5, 600},
         .unit = "s",
         .help = "The time of one sway, fitted to the loop."},
        {.key = "tile",
         .field = &tile,
         .help = "Makes the frame wrap seamlessly on both axes. The band is then level, upright "
                 "or along a diagonal, and has no arch."},
    };
}

Cost Sky::cost(const RenderContext& frame) const {
    const RenderContext context = sky_map_context(frame);
    const Size margin = sky_margin(*this, context);
    const double texels =
        (context.size.width + 2.0 * margin.width) * (context.size.height + 2.0 * margin.height);
    // The first frame paints the map, at this many pixels' time for a texel.
    constexpr double painting = 30;
    return {painting * texels, texels * SkyMap::plane_count * sizeof(int16_t)};
}

std::unique_ptr<Animation> Sky::animate(const RenderContext& context) const {
    return std::make_unique<SkyAnimation>(*this, context);
}

}  // namespace starwheel
