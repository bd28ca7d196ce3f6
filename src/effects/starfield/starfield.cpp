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
    const CameraPath camera(field, context.loop_s);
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
    uniforms.blur_per_nearness = static_cast<float>(field.aperture.most() * context.scale());
    uniforms.focus = 1;
    uniforms.magnitudes = static_cast<float>(field.magnitudes.most());
    // At an eighth of a turn, a frame's upright box is at its largest.
    const double most_askew_s = field.roll.is_still() ? 0 : 45 / field.roll.fastest();
    double most = 0;
    for (const double time_s :
         {style.trail.time_of_most(), field.speed.curve().time_of_most(),
          field.drift.curve().time_of_most(),
          context.loop_s > 0 ? std::min(most_askew_s, context.loop_s) : most_askew_s}) {
        constexpr int enough_pieces = 8;
        uniforms.trail_pieces = std::min(camera.trail_pieces(time_s, {}), enough_pieces);
        most = std::max(most, cells.estimate_count(time_s, uniforms));
    }
    return most;
}

}  // namespace

Params Starfield::flight_params() {
    return {
        {.key = "count",
         .field = &count,
         .range = {0, 10'000'000},
         .help = "Stars on screen, on average.",
         .is_count = true,
         .section = "Flight"},
        {.key = "speed",
         .field = &speed,
         .range = {-8, 8},
         .unit = "depths/s",
         .help = "How fast the camera flies through the field; negative flies backward."},
        {.key = "fov",
         .field = &fov,
         .range = {1, 150},
         .unit = "degrees",
         .help =
             "Field of view over the shorter side. Wide deepens the field, narrow flattens it."},
        {.key = "center_x",
         .field = &center_x,
         .range = {-2, 3},
         .help = "The vanishing point: 0 is the left edge and 1 the right."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 3},
         .help = "The vanishing point: 0 is the top edge and 1 the bottom."},
        {.key = "drift",
         .field = &drift,
         .range = {-4000, 4000},
         .unit = "px/s",
         .help = "Sideways speed of the farthest stars. Nearer ones pass faster."},
        {.key = "drift_angle",
         .field = &drift_angle,
         .range = {-360, 360},
         .unit = "degrees",
         .help = "Where the stars drift to: 0 is right, 90 up, 180 left, 270 down."},
        {.key = "roll",
         .field = &roll,
         .range = {-720, 720},
         .unit = "degrees/s",
         .help = "How fast the stars turn clockwise round the vanishing point."},
        {.key = "sway",
         .field = &sway,
         .range = {0, 1000},
         .unit = "px",
         .help = "How far steering swings the view, in a figure of eight."},
        {.key = "bend",
         .field = &bend,
         .range = {0, 1000},
         .unit = "px",
         .help = "How far the way ahead curves aside at the far plane, as it winds."},
        {.key = "sway_period",
         .field = &sway_period,
         .range = {0.5, 600},
         .unit = "s",
         .help = "The time of one sway or winding, fitted to the loop."},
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
}

Params Starfield::focus_params() {
    return {
        {.key = "focus",
         .field = &focus,
         .range = {0, 1},
         .help = "The depth that is sharp: 0 is nearest and 1 farthest.",
         .section = "Focus"},
        {.key = "aperture",
         .field = &aperture,
         .range = {0, 400},
         .unit = "px",
         .help = "The radius of the blur at the depth farthest from the focus; 0 keeps all sharp."},
        {.key = "blades",
         .field = &blades,
         .range = {0, Aperture::most_blades},
         .help = "The number of sides of a blurred light, from 3; 0 is round."},
        {.key = "bokeh_rim",
         .field = &bokeh_rim,
         .range = {0, 1},
         .help = "How much brighter a blurred light is at its edge."},
    };
}

Defocus Starfield::defocus(double time_s, const RenderContext& context) const {
    if (aperture.most() == 0) return {};
    return {static_cast<float>(aperture.at(time_s) * context.scale()),
            Aperture(static_cast<int>(blades), static_cast<float>(bokeh_rim.at(time_s))),
            static_cast<float>(aperture.most() * context.scale())};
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
    return joined({flight_params(), style.params(), focus_params(), sky_params()});
}

void Starfield::adapt_defaults() {
    style.adapt_defaults(count);
    if (!tile) return;
    speed = 0;
    rings = 6;
}

std::optional<ParamError> Starfield::prepare(const AssetLoader& load) {
    const std::pair<std::string_view, bool> untileable[] = {{"speed", !speed.is_still()},
                                                            {"roll", !roll.is_still()},
                                                            {"tunnel", tunnel > 0},
                                                            {"haze", haze.most() > 0}};
    for (const auto& [key, is_set] : untileable) {
        if (tile && is_set)
            return ParamError{key,
                              {fmt::format("with tile = true, {} must be 0", key),
                               "a tile is flat, and moves by drift"}};
    }
    if (blades == 1 || blades == 2)
        return ParamError{"blades", {"an aperture has at least 3 blades", "0 is round"}};
    if (tile && rings == 0)
        return ParamError{"rings", {"with tile = true, rings is the number of planes, from 1"}};
    return style.prepare(load);
}

LoopInfo Starfield::loop_info(double loop_s) const {
    LoopInfo result;
    style.describe(result);
    result.has_gradients = result.has_gradients || haze.most() > 0;
    const CameraPath camera(*this, loop_s);
    if (twinkle.most() > 0) {
        const double used_hz = snapped_hz(twinkle_rate, loop_s);
        if (was_fitted(twinkle_rate, used_hz)) {
            result.notes.push_back(
                fmt::format("twinkle_rate is {:.3g} Hz, to fit the loop", used_hz));
        }
    }
    if ((sway.most() > 0 || bend.most() > 0) && was_fitted(1 / sway_period, camera.sway_hz())) {
        std::string note =
            fmt::format("sway_period is {:.3g} s, to fit the loop", 1 / camera.sway_hz());
        if (camera.sway_share() < 1) {
            note += fmt::format("; sway and bend shrink to {:.0f}% to keep their speed",
                                100 * camera.sway_share());
        }
        result.notes.push_back(note);
    }
    if (camera.loop_mode() == LoopMode::lifetime && loop_s < 2 && count.most() > 0) {
        result.notes.push_back(fmt::format(
            "stars this slow live only {:.3g} s, so they twinkle; a loop of 2 s or more is calmer",
            loop_s));
    }
    if (aperture.most() > 0 && style.shape.as<Shape>() == Shape::pixel)
        result.notes.emplace_back("hard pixels stay in focus");
    if (tunnel > 0 && !drift.is_still()) {
        result.notes.emplace_back("drift is left out in a tunnel, where it would leave the tube");
    }
    return result;
}

Cost Starfield::cost(const RenderContext& context) const {
    // Open space has most of its stars far away, and a tunnel has them at all depths.
    const double zoom = tunnel > 0 ? 3 : 1.7;
    const double flow = 700 * speed.fastest() + zoom * drift.fastest();
    const int pieces =
        CameraPath(*this, context.loop_s).trail_pieces(style.trail.time_of_most(), {});
    Cost cost = style.cost({count.most(), zoom, flow, 10 * roll.fastest(), pieces, aperture.most()},
                           context);
    // Placing a star at one point of its trail takes as long as painting this many pixels.
    constexpr double per_vertex = 30;
    cost.pixels += context.area() + per_vertex * (pieces + 2) * most_cells(*this, context);
    return cost;
}

std::unique_ptr<Animation> Starfield::animate(const RenderContext& context) const {
    return std::make_unique<StarfieldAnimation>(*this, context);
}

}  // namespace starwheel
