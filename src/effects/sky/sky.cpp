#include "effects/sky/sky.h"

#include "effects/sky/sky_painter.h"

namespace starwheel {
namespace {

class SkyAnimation final : public SkyMapAnimation {
public:
    SkyAnimation(const Sky& sky, const RenderContext& frame)
        : SkyMapAnimation(sky.sway, frame, SkyPainter::strip_rows),
          sky_(sky),
          painter_(sky, context()) {}

private:
    void set_colors(double time_s, double opacity, SkyMap::View& view) const override {
        const Curve<Color>* const colors[] = {&sky_.color, &sky_.bulge_color, &sky_.dust_color,
                                              &sky_.gas_color};
        for (size_t plane = 0; plane < SkyMap::plane_count; ++plane)
            set_light(plane, colors[plane]->at(time_s), opacity * sky_.brightness.at(time_s), view);
    }
    void paint_strip(int top, SkyMap& map) const override { painter_.paint_strip(top, map); }

    const Sky& sky_;
    SkyPainter painter_;
};

}  // namespace

Params Sky::params() {
    const Params look = {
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
    };
    const Params wrapping = {
        {.key = "tile",
         .field = &tile,
         .help = "Makes the frame wrap seamlessly on both axes. The band is then level, upright "
                 "or along a diagonal, and has no arch."},
    };
    return joined({look, sway.params(), wrapping});
}

Cost Sky::cost(const RenderContext& frame) const {
    return SkyMapAnimation::cost(sway, frame);
}

std::unique_ptr<Animation> Sky::animate(const RenderContext& context) const {
    return std::make_unique<SkyAnimation>(*this, context);
}

}  // namespace starwheel
