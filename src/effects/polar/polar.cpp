#include "effects/polar/polar.h"

#include <fmt/format.h>

#include <numbers>

#include "effects/cycle.h"

namespace starwheel {
namespace {

constexpr std::string_view growth_names[] = {"geometric", "arithmetic"};

}  // namespace

Params Polar::path_params() {
    return {
        {.key = "count",
         .field = &count,
         .range = {0, 1'000'000},
         .help = "The number of paths, each with one star.",
         .is_count = true,
         .section = "Paths"},
        {.key = "lifetime",
         .field = &lifetime,
         .range = {0.1, 600},
         .unit = "s",
         .help = "How long a star follows its path, fitted to the loop."},
        {.key = "stagger",
         .field = &stagger,
         .range = {0, 1},
         .help = "How far starts are spread over a lifetime; 0 sends all stars out together."},
        {.key = "growth",
         .field = &growth,
         .choices = growth_names,
         .help = "Whether the radius is multiplied, which looks like flight, or added to."},
        {.key = "speed",
         .field = &speed,
         .range = {-32, 32},
         .unit = "1/s",
         .help = "Doublings of the radius, or steps of 540 px if arithmetic. Negative falls "
                 "inward, so start far out."},
        {.key = "spin",
         .field = &spin,
         .range = {-1800, 1800},
         .unit = "degrees/s",
         .help = "Angle added over time, clockwise, which makes the paths spiral."},
        {.key = "min_radius",
         .field = &min_radius,
         .range = {0, 5000},
         .unit = "px",
         .help = "Stars start at least this far from the centre."},
        {.key = "max_radius",
         .field = &max_radius,
         .range = {0, 5000},
         .unit = "px",
         .help = "And at most this far."},
        {.key = "min_angle",
         .field = &min_angle,
         .range = {-720, 720},
         .unit = "degrees",
         .help = "Where the fan of paths begins: 0 is right, 90 down, 270 up."},
        {.key = "max_angle",
         .field = &max_angle,
         .range = {-720, 720},
         .unit = "degrees",
         .help = "Where it ends."},
    };
}

Params Polar::frame_params() {
    return {
        {.key = "center_x",
         .field = &center_x,
         .range = {-2, 3},
         .help = "The centre: 0 is the clip box's left edge and 1 its right.",
         .section = "Frame"},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 3},
         .help = "The centre: 0 is the clip box's top edge and 1 its bottom."},
        {.key = "clip_left",
         .field = &clip_left,
         .range = {0, 1},
         .help = "Stars show only inside this box, in shares of the frame."},
        {.key = "clip_right",
         .field = &clip_right,
         .range = {0, 1},
         .help = "The box's right edge."},
        {.key = "clip_top", .field = &clip_top, .range = {0, 1}, .help = "The box's top edge."},
        {.key = "clip_bottom",
         .field = &clip_bottom,
         .range = {0, 1},
         .help = "The box's bottom edge."},
        {.key = "depth_cue",
         .field = &depth_cue,
         .range = {0, 1},
         .help = "The share of its life for which a star is dim, as if far away."},
        {.key = "far_brightness",
         .field = &far_brightness,
         .range = {0, 1},
         .help = "How bright it looks during that time."},
        {.key = "size_growth",
         .field = &size_growth,
         .range = {0, 1},
         .help = "How stars grow as they move out: 0 not at all, 1 in full perspective."},
        {.key = "size_spread",
         .field = &size_spread,
         .range = {0, 1},
         .help = "How much stars differ in size."},
        {.key = "atari",
         .field = &atari,
         .help = "Draws as the ST did: 320x200 at 50 Hz, pixels or 16x16 bubbles, in up to three "
                 "colours."},
    };
}

Params Polar::params() {
    return joined({path_params(), frame_params(), style.params()});
}

std::optional<ParamError> Polar::prepare(const AssetLoader& load) {
    if (clip_left >= clip_right)
        return ParamError{"clip_right", {"clip_right must be more than clip_left"}};
    if (clip_top >= clip_bottom)
        return ParamError{"clip_bottom", {"clip_bottom must be more than clip_top"}};
    if (!atari) return style.prepare(load);
    const auto shape = style.shape.as<Shape>();
    if (shape != Shape::pixel && shape != Shape::bubble) {
        return ParamError{"shape",
                          {R"(with atari = true, shape is "pixel" or "bubble")",
                           "set atari = false for the others"}};
    }
    constexpr double most_positions = 50'000'000;
    if (count.most() * atari_frames() > most_positions) {
        return ParamError{
            "count",
            {fmt::format("with atari = true, count times the frames of a lifetime is at most {}",
                         most_positions)}};
    }
    return std::nullopt;
}

double Polar::lifetime_in(double loop_s) const {
    return loop_s > 0 && !outlives(loop_s) ? 1 / snapped_hz(1 / lifetime, loop_s) : lifetime;
}

int Polar::atari_frames() const {
    return static_cast<int>(std::lround(lifetime * atari_hz));
}

LoopInfo Polar::loop_info(double loop_s) const {
    LoopInfo result;
    style.describe(result);
    const double used =
        atari ? static_cast<double>(atari_frames()) / atari_hz : lifetime_in(loop_s);
    if (was_fitted(lifetime, used))
        result.notes.push_back(fmt::format("lifetime is {:.3g} s, to fit the loop", used));
    if (atari && style.trail.at(0) > 0)
        result.notes.emplace_back("with atari = true there are no trails");
    return result;
}

Cost Polar::cost(const RenderContext& context) const {
    if (atari) return {};
    const double zoom =
        std::exp2(size_growth.most() * std::min(speed.fastest() * lifetime / 2, 8.0));
    const int pieces = trail_pieces(style.trail_at(style.trail.time_of_most()), context.loop_s, {});
    return style.cost({count.most(), zoom, 300 * speed.fastest(), 7 * spin.fastest(), pieces},
                      context);
}

Polar::SpawnRange Polar::spawn_range(double birth_s) const {
    return {{min_radius.at(birth_s), min_angle.at(birth_s)},
            {max_radius.at(birth_s), max_angle.at(birth_s)}};
}

int Polar::trail_pieces(double trail_s, double loop_s, const LiveInput& input) const {
    if (trail_s == 0) return 0;
    const double turn = trail_s * (input.motion.current(spin).fastest() * std::abs(input.pace) *
                                       std::numbers::pi / 180 +
                                   std::abs(input.turn_rate));
    // A clip box acts on the knots, so it needs them close together.
    const bool clipped = clip_left > 0 || clip_right < 1 || clip_top > 0 || clip_bottom < 1;
    const double wanted = std::max({turn / most_turn_in_piece, 8 * trail_s / lifetime_in(loop_s),
                                    clipped ? 32.0 : 0, style.wander_pieces(trail_s)});
    return static_cast<int>(std::clamp<double>(std::ceil(wanted), 1, max_trail_pieces));
}

std::complex<double> Polar::centre(double time_s) const {
    return {std::lerp(clip_left, clip_right, center_x.at(time_s)),
            std::lerp(clip_top, clip_bottom, center_y.at(time_s))};
}

}  // namespace starwheel
