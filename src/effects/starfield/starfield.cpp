#include "effects/starfield/starfield.h"

#include <fmt/format.h>

#include "effects/cycle.h"
#include "effects/starfield/animation.h"
#include "effects/starfield/camera_path.h"

namespace starwheel {
namespace {

// The cells that the busiest frame visits. Long trails, wide halos and a thin frame that rolls all
// bring in far more of them than there are stars on screen.
double most_cells(const Starfield& field, const RenderContext& context) {
    const CameraPath camera = field.path(context.loop_s);
    const CellLayout layout(field, camera, context);
    VisibleCells cells(field, camera, layout, context);
    const StarStyle& style = field.style;
    StarUniforms uniforms{};
    uniforms.shape_params = {.shape = style.shape.as<Shape>(),
                             .halo_size = static_cast<float>(style.halo_size.most()),
                             .spikes = static_cast<float>(style.spikes.most())};
    uniforms.star_size = static_cast<float>(style.star_size.most() * context.scale());
    uniforms.max_size = static_cast<float>(style.widest_on(context) / 2);
    uniforms.wander = static_cast<float>(style.wander.most() * context.scale());
    uniforms.gusts = static_cast<float>(field.gusts.most() * context.scale());
    uniforms.blur_per_nearness = static_cast<float>(field.flight.aperture.most() * context.scale());
    uniforms.focus = 1;
    uniforms.magnitudes = static_cast<float>(field.magnitudes.most());
    // At an eighth of a turn, a frame's upright box is at its largest.
    const double most_askew_s = field.flight.roll.is_still() ? 0 : 45 / field.flight.roll.fastest();
    double most = 0;
    for (const double time_s :
         {style.trail.time_of_most(), field.flight.speed.curve().time_of_most(),
          field.flight.drift.curve().time_of_most(),
          context.loop_s > 0 ? std::min(most_askew_s, context.loop_s) : most_askew_s}) {
        constexpr int enough_pieces = 8;
        uniforms.trail_pieces = std::min(camera.trail_pieces(style, time_s, {}), enough_pieces);
        most = std::max(most, cells.estimate_count(time_s, uniforms));
    }
    return most;
}

}  // namespace

Params Starfield::field_params() {
    const Params stars = {
        {.key = "count",
         .field = &count,
         .range = {0, 10'000'000},
         .help = "Stars on screen, on average.",
         .is_count = true,
         .section = "Flight"},
    };
    const Params layout = {
        {.key = "tunnel",
         .field = &tunnel,
         .range = {0, 5000},
         .unit = "px",
         .help = "Puts the stars on a tube with this radius at its near end; 0 is open space.",
         .section = "Tunnel"},
        {.key = "tunnel_wall",
         .field = &tunnel_wall,
         .range = {0, 1},
         .help = "How far stars stray from the tube, as a share of its radius."},
        {.key = "rings",
         .field = &rings,
         .range = {0, 200},
         .help = "Gathers the stars at this many depths: rings in a tunnel, planes in the open."},
        {.key = "clear_zone",
         .field = &clear_zone,
         .range = {0, 1000},
         .unit = "px",
         .help = "Radius, at the far plane, of the empty lane that a moving camera flies down."},
        {.key = "tile",
         .field = &tile,
         .help = "Makes a flat field that wraps seamlessly on both axes. It defaults to speed 0 "
                 "and 6 planes."},
    };
    return joined({stars, flight.flight_params(), layout});
}

CameraPath Starfield::path(double loop_s) const {
    return {flight, loop_s, {.rings = rings, .is_tunnel = tunnel > 0, .is_tile = tile}};
}

Defocus Starfield::defocus(double time_s, const RenderContext& context) const {
    if (flight.aperture.most() == 0) return {};
    return {
        static_cast<float>(flight.aperture.at(time_s) * context.scale()),
        Aperture(static_cast<int>(flight.blades), static_cast<float>(flight.bokeh_rim.at(time_s))),
        static_cast<float>(flight.aperture.most() * context.scale())};
}

Params Starfield::bokeh_params() {
    return {
        {.key = "bokeh_texture",
         .field = &bokeh_texture,
         .range = {0, 1},
         .help = "Gives each blurred light its own mottling and fine rings, as real glass does."},
        {.key = "cat_eye",
         .field = &cat_eye,
         .range = {0, 1},
         .help = "How much blurred lights are clipped into ovals, far from the vanishing point."},
    };
}

Params Starfield::sky_params() {
    return {
        {.key = "far_brightness",
         .field = &far_brightness,
         .range = {0, 1},
         .help = "How bright the farthest stars look beside the nearest.",
         .section = "Sky"},
        {.key = "depth_fade",
         .field = &depth_fade,
         .range = {0.02, 0.9},
         .help = "The share of the depth over which stars fade in at the far plane."},
        {.key = "magnitudes",
         .field = &magnitudes,
         .range = {0, 1},
         .help = "0 makes all stars alike; 1 gives many faint ones and a few giants, as in the "
                 "sky."},
        {.key = "clusters",
         .field = &clusters,
         .range = {0, 1},
         .help = "How many stars gather in clusters."},
        {.key = "twinkle",
         .field = &twinkle,
         .range = {0, 1},
         .help = "How deeply each star's brightness wavers."},
        {.key = "twinkle_rate",
         .field = &twinkle_rate,
         .range = {0.05, 20},
         .unit = "Hz",
         .help = "The quickest twinkle, fitted to the loop."},
        {.key = "gusts",
         .field = &gusts,
         .range = {0, 300},
         .unit = "px",
         .help = "How far eddies push neighbouring stars aside together. They change in about "
                 "twice wander_period."},
        {.key = "spotlight",
         .field = &spotlight,
         .range = {0, 256},
         .help = "How many times brighter stars are at the vanishing point, as if a lamp stood "
                 "behind them; 0 is no brighter."},
        {.key = "spotlight_size",
         .field = &spotlight_size,
         .range = {10, 5000},
         .unit = "px",
         .help = "Where that has fallen to a quarter, and where color_by = \"distance\" is halfway "
                 "through the colours."},
        {.key = "haze",
         .field = &haze,
         .range = {0, 128},
         .help = "Brightness of a soft light at the vanishing point. Above 1 it has a pale core."},
        {.key = "haze_size",
         .field = &haze_size,
         .range = {10, 20000},
         .unit = "px",
         .help = "How far that light reaches."},
        {.key = "haze_color", .field = &haze_color, .help = "That light's colour."},
    };
}

Params Starfield::params() {
    return joined(
        {field_params(), style.params(), flight.focus_params(), bokeh_params(), sky_params()});
}

void Starfield::adapt_defaults() {
    style.adapt_defaults(count);
    flight.can_drift = tunnel == 0;
    if (!tile) return;
    flight.speed = 0;
    rings = 6;
}

std::optional<ParamError> Starfield::prepare(const AssetLoader& load) {
    const std::pair<std::string_view, bool> untileable[] = {
        {"speed", !flight.speed.is_still()}, {"roll", !flight.roll.is_still()},
        {"fov", !flight.fov.is_constant()},  {"tunnel", tunnel > 0},
        {"gusts", gusts.most() > 0},         {"spotlight", spotlight.most() > 0},
        {"cat_eye", cat_eye.most() > 0},     {"haze", haze.most() > 0}};
    for (const auto& [key, is_set] : untileable) {
        if (tile && is_set)
            return ParamError{key,
                              {fmt::format("with tile = true, {} must be {}", key,
                                           key == "fov" ? "constant" : "0"),
                               "a tile is flat, and moves by drift"}};
    }
    if (tile && style.color_by.as<ColorBy>() == ColorBy::distance)
        return ParamError{
            "color_by",
            {"with tile = true, color_by cannot be \"distance\"", "a tile has no vanishing point"}};
    if (auto error = flight.check()) return error;
    if (tile && rings == 0)
        return ParamError{"rings", {"with tile = true, rings is the number of planes, from 1"}};
    return style.prepare(load);
}

// An empty field has no layout to keep, and a tile wraps only at its own field of view.
bool Starfield::continues_into(const Effect& changed) const {
    return count.most() > 0 && (!tile || changed.camera()->fov.most() == flight.fov.most());
}

LoopInfo Starfield::loop_info(double loop_s) const {
    LoopInfo result;
    style.describe(result);
    result.has_gradients = result.has_gradients || haze.most() > 0;
    const CameraPath camera = path(loop_s);
    camera.describe(result);
    if (twinkle.most() > 0) {
        const double used_hz = snapped_hz(twinkle_rate, loop_s);
        if (was_fitted(twinkle_rate, used_hz)) {
            result.notes.push_back(
                fmt::format("twinkle_rate is {:.3g} Hz, to fit the loop", used_hz));
        }
    }
    if (camera.loop_mode() == LoopMode::lifetime && loop_s < 2 && count.most() > 0) {
        result.notes.push_back(fmt::format(
            "stars this slow live only {:.3g} s, so they twinkle; a loop of 2 s or more is calmer",
            loop_s));
    }
    if (flight.aperture.most() > 0 && style.shape.as<Shape>() == Shape::pixel)
        result.notes.emplace_back("hard pixels stay in focus");
    if (tunnel > 0 && !flight.drift.is_still()) {
        result.notes.emplace_back("drift is left out in a tunnel, where it would leave the tube");
    }
    return result;
}

Cost Starfield::cost(const RenderContext& context) const {
    // Open space has most of its stars far away, and a tunnel has them at all depths.
    const double zoom = tunnel > 0 ? 3 : 1.7;
    const double flow = 700 * flight.speed.fastest() + zoom * flight.drift.fastest();
    const int pieces = path(context.loop_s).trail_pieces(style, style.trail.time_of_most(), {});
    Cost cost = style.cost(
        {count.most(), zoom, flow, 10 * flight.roll.fastest(), pieces, flight.aperture.most()},
        context);
    // Placing a star at one point of its trail takes as long as painting this many pixels.
    const double per_vertex = 30 + flight.shared_occlusion_cost;
    cost.pixels += context.area() + per_vertex * (pieces + 2) * most_cells(*this, context);
    return cost;
}

std::unique_ptr<Animation> Starfield::animate(const RenderContext& context) const {
    return std::make_unique<StarfieldAnimation>(*this, context);
}

}  // namespace starwheel
