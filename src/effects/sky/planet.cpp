#include "effects/sky/planet.h"

#include "effects/sky/planet_painter.h"

namespace starwheel {
namespace {

class PlanetAnimation final : public SkyMapAnimation {
public:
    PlanetAnimation(const Planet& planet, const RenderContext& frame)
        : SkyMapAnimation(planet.sway, frame, PlanetPainter::strip_rows, box_round(planet)),
          planet_(planet),
          painter_(planet, context()) {}

private:
    void set_colors(double time_s, double opacity, SkyMap::View& view) const override {
        const double gain = opacity * planet_.brightness.at(time_s);
        set_light(PlanetPainter::pale, planet_.color.at(time_s), gain, view);
        set_light(PlanetPainter::dark, planet_.band_color.at(time_s), gain, view);
        set_light(PlanetPainter::air, planet_.atmosphere_color.at(time_s),
                  opacity * planet_.atmosphere.at(time_s) * PlanetPainter::air_range, view);
        view.coverage = static_cast<float>(opacity * opaque / SkyMap::full);
    }
    void paint_strip(int top, SkyMap& map) const override {
        painter_.paint_strip(top, window(), map);
    }
    [[nodiscard]] bool may_fill(float left, float right, float y) const override {
        return painter_.may_fill(left, right, y);
    }

    const Planet& planet_;
    PlanetPainter painter_;
};

}  // namespace

Params Planet::params() {
    const Params look = {
        {.key = "radius",
         .field = &radius,
         .range = {4, 4000},
         .unit = "px",
         .help = "Its size, without its rings.",
         .section = "Planet"},
        {.key = "center_x",
         .field = &center_x,
         .range = {-2, 3},
         .help = "Its middle: 0 is the left edge and 1 the right."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 5},
         .help = "Its middle: 0 is the top edge and 1 the bottom."},
        {.key = "angle",
         .field = &angle,
         .range = {-180, 180},
         .unit = "degrees",
         .help = "How its equator lies: 0 is level, and 45 rises to the right."},
        {.key = "tilt",
         .field = &tilt,
         .range = {3, 90},
         .unit = "degrees",
         .help = "How far its pole leans toward you, which opens its rings."},
        {.key = "bands",
         .field = &bands,
         .range = {0, 1},
         .help = "1 is a giant with belts of cloud, and 0 is bare rock with craters."},
        {.key = "rings", .field = &rings, .range = {0, 1}, .help = "How solid its rings are."},
        {.key = "phase",
         .field = &phase,
         .range = {0, 1},
         .help = "How much of it is in daylight: 0.2 is a crescent, and 1 is full.",
         .section = "Light"},
        {.key = "light_angle",
         .field = &light_angle,
         .range = {-360, 360},
         .unit = "degrees",
         .help = "Where the sunlight comes from: 0 is the right, 90 above."},
        {.key = "brightness",
         .field = &brightness,
         .range = {0, 64},
         .help = "Multiplies the light of its surface and rings."},
        {.key = "atmosphere",
         .field = &atmosphere,
         .range = {0, 16},
         .help = "The brightness of the air along its edge, which is greatest on a crescent."},
        {.key = "color", .field = &color, .help = "The colour of its pale parts."},
        {.key = "band_color",
         .field = &band_color,
         .help = "The colour of its dark parts, and of dusk."},
        {.key = "atmosphere_color", .field = &atmosphere_color, .help = "The colour of its air."},
    };
    return joined({look, sway.params()});
}

Cost Planet::cost(const RenderContext& frame) const {
    return SkyMapAnimation::cost(sway, frame, box_round(*this));
}

std::unique_ptr<Animation> Planet::animate(const RenderContext& context) const {
    return std::make_unique<PlanetAnimation>(*this, context);
}

}  // namespace starwheel
