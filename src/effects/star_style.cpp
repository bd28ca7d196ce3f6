#include "effects/star_style.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "effects/star_tint.h"
#include "effects/texture.h"

namespace starwheel {
namespace {

constexpr std::string_view shape_names[] = {"pixel",  "disc",  "glow",    "bubble",
                                            "sprite", "flake", "crystal", "air"};
constexpr std::string_view color_by_names[] = {"star", "depth", "distance"};
constexpr size_t tint_count = std::tuple_size_v<decltype(Brush::tints)>;
constexpr size_t max_colors = 64;

Params star_shape_params(StarStyle& style) {
    return {
        {.key = "shape",
         .field = &style.shape,
         .choices = shape_names,
         .help = "A hard pixel, a smooth disc, a core in a halo, a soap bubble, your own picture, "
                 "a clump of snow, a snow crystal, or a bubble of air in water. The last five "
                 "default to 150 stars of size 14 to 120.",
         .section = "Stars"},
        {.key = "sprite",
         .field = &style.sprite,
         .unit = file_unit,
         .help = "The PNG, JPEG, WebP or SVG for that shape, relative to the scene file."},
        {.key = "sprite_tilt",
         .field = &style.sprite_tilt,
         .range = {0, 180},
         .unit = "degrees",
         .help = "Turns each sprite or bubble at random, by up to this much either way."},
        {.key = "sprite_spin",
         .field = &style.sprite_spin,
         .range = {0, 720},
         .unit = "degrees/s",
         .help = "How fast the quickest of them spin, either way, fitted to the loop. With under "
                 "half a turn in a loop they rock to and fro. Snow makes at least one turn."},
        {.key = "iridescence",
         .field = &style.iridescence,
         .range = {0, 1},
         .help = "How much of a rainbow a soap bubble shows. A palette turns it off."},
        {.key = "star_size",
         .field = &style.star_size,
         .range = {0, 200},
         .unit = "px",
         .help = "A star's radius at the far plane. It grows as the star nears."},
        {.key = "max_size",
         .field = &style.max_size,
         .range = {0.1, 500},
         .unit = "px",
         .help = "The radius at which a star stops growing; never less than star_size."},
        {.key = "brightness",
         .field = &style.brightness,
         .range = {0, 256},
         .help = "Multiplies the light. Above 1, the cores of pale stars burn out to white. Light "
                 "above 4 needs a lens."},
        {.key = "halo",
         .field = &style.halo,
         .range = {0, 1},
         .help = "How much haze surrounds the core of a glow."},
        {.key = "halo_size",
         .field = &style.halo_size,
         .range = {4, 32},
         .unit = "radii",
         .help = "How far a bright glow reaches."},
        {.key = "spikes",
         .field = &style.spikes,
         .range = {0, 40},
         .unit = "radii",
         .help = "Length of the four diffraction spikes on stars brighter than white."},
        {.key = "spike_share",
         .field = &style.spike_share,
         .range = {0, 1},
         .help = "The share of the stars that may have spikes, from the brightest down."},
        {.key = "spike_spread",
         .field = &style.spike_spread,
         .range = {0, 1},
         .help = "How much spikes differ in length. It also adds short ones between the four."},
        {.key = "spike_angle",
         .field = &style.spike_angle,
         .range = {-180, 180},
         .unit = "degrees",
         .help = "Where the first spike points: 0 is right, 90 up."},
    };
}

Params star_motion_params(StarStyle& style) {
    return {
        {.key = "trail",
         .field = &style.trail,
         .range = {0, 4},
         .unit = "s",
         .help = "Seconds of motion drawn as a streak behind each star."},
        {.key = "trail_fade",
         .field = &style.trail_fade,
         .range = {0, 1},
         .help = "How much a trail dims toward its end."},
        {.key = "trail_taper",
         .field = &style.trail_taper,
         .range = {0, 1},
         .help = "How much a trail narrows toward its end."},
        {.key = "trail_head",
         .field = &style.trail_head,
         .range = {0, 64},
         .help = "How many times brighter a trail is at its head; 0 is no brighter."},
        {.key = "wander",
         .field = &style.wander,
         .range = {0, 500},
         .unit = "px",
         .help =
             "How far each star strays from its path, in its own way. It grows as the star nears."},
        {.key = "wander_period",
         .field = &style.wander_period,
         .range = {0.5, 120},
         .unit = "s",
         .help = "About the time of one swing, fitted to the loop."},
    };
}

Params star_color_params(StarStyle& style) {
    return {
        {.key = "colors",
         .field = &style.colors,
         .range = {1, max_colors},
         .help = "The stars' colours. Repeat one to make it more common.",
         .section = "Colour"},
        {.key = "color_by",
         .field = &style.color_by,
         .choices = color_by_names,
         .help = "Each star keeps one colour, or passes through them all from far to near, or with "
                 "its distance from the vanishing point."},
        {.key = "temperature",
         .field = &style.temperature,
         .range = {1500, 40000},
         .unit = "K",
         .help = "Tints the colours as a star this hot: 3000 is orange, 6500 white, 12000 blue."},
        {.key = "temperature_spread",
         .field = &style.temperature_spread,
         .range = {0, 1},
         .help = "How much temperatures differ from star to star, when each keeps its colour."},
    };
}

}  // namespace

Params StarStyle::params() {
    return joined({star_shape_params(*this), star_motion_params(*this), star_color_params(*this)});
}

std::optional<ParamError> StarStyle::prepare(const AssetLoader& load) {
    if (shape.as<Shape>() != Shape::sprite) return std::nullopt;
    if (sprite.empty()) {
        return ParamError{"shape",
                          {"the shape \"sprite\" needs a picture", "add sprite = \"file.png\""}};
    }
    auto image = load.image(sprite);
    if (!image) return ParamError{"sprite", image.error()};
    sprite_image = std::move(*image);
    return std::nullopt;
}

void StarStyle::adapt_defaults(Curve<double>& count) {
    if (!are_objects()) return;
    count = 150.0;
    star_size = 14.0;
    max_size = 120.0;
}

void StarStyle::describe(LoopInfo& loop_info) const {
    loop_info.has_gradients = shape.as<Shape>() != Shape::pixel && shape.as<Shape>() != Shape::disc;
    if (!sprite.empty() && shape.as<Shape>() != Shape::sprite) {
        loop_info.notes.emplace_back("sprite is used only with shape = \"sprite\"");
    }
    if (are_objects() && trail.most() > 0)
        loop_info.notes.emplace_back(is_particle(shape.as<Shape>())
                                         ? "snow and bubbles have no trail"
                                         : "bubbles and sprites have no trail");
}

Cost StarStyle::cost(const StarMotion& motion, const RenderContext& context) const {
    // Placing and filing a primitive takes as long as painting this many pixels.
    constexpr double overhead = 150;
    const auto kind = shape.as<Shape>();
    const double radius =
        std::min(context.scale() * star_size.most() * motion.magnification, widest_on(context) / 2);
    const double reach = kind == Shape::glow ? (min_glow_reach + halo_size.most()) / 2 : 1;
    const double blur =
        context.scale() * motion.widest_blur * (motion.trail_pieces > 0 ? 1.5 : 0.7);
    const double width =
        kind == Shape::pixel ? std::max(context.scale(), 1.0) : 2 * (radius * reach + blur) + 1;
    const double side = std::max(context.size.width, context.size.height);
    // A straight trail soon leaves the frame, but a coiled one may stay in it.
    const double span = trail.most() * context.scale();
    const double length = std::min(span * motion.straight, 2 * side) + span * motion.circling;
    const double body = std::min(width * (width + 3 * (motion.trail_pieces > 0 ? length : 0)),
                                 context.area() * std::max(motion.trail_pieces, 1));
    const double rays = std::min(3 * spikes.most() * radius * (radius + 1), context.area());
    const double pixels = motion.count * (overhead * (1 + motion.trail_pieces) + body + rays);
    if (!is_textured(kind)) return {is_particle(kind) ? 3 * pixels : pixels};
    const double texture = texture_bytes(sprite_image.get(), widest_on(context));
    const double blurred_copies = motion.widest_blur > 0 ? texture + 4e6 : 0;
    // Sprites are all kept to be sorted, once for each band of rows that they touch.
    return {2 * pixels, motion.count * sizeof(Sprite) * (2 + std::min(width, side) / 16) + texture +
                            blurred_copies};
}

StarBrushes::StarBrushes(const StarStyle& style, const RenderContext& context)
    : style_(style),
      size_(context.size),
      scale_(context.scale()),
      loop_s_(context.loop_s),
      gain_(style.shape.as<Shape>() == Shape::pixel ? context.pixel_gain
                                                    : std::min(style.boldness_on(context), 3.0)) {
    const double widest = style.widest_on(context);
    if (style.shape.as<Shape>() == Shape::bubble)
        texture_ = bubble_texture(widest, style.iridescence);
    if (style.shape.as<Shape>() == Shape::sprite) {
        const Bitmap blank{{{1, 1}}};
        texture_ = texture_of(style.sprite_image ? *style.sprite_image : blank, widest);
    }
}

void StarBrushes::update_black_bodies(double time_s) {
    const bool by_star = style_.color_by.as<ColorBy>() == ColorBy::star;
    const std::pair now(style_.temperature.at(time_s),
                        by_star ? style_.temperature_spread.at(time_s) : 0);
    if (std::exchange(kelvin_and_spread_, now) == now) return;
    for (size_t i = 0; i < tint_count; ++i) black_bodies_[i] = star_tint(now.first, now.second, i);
}

void StarBrushes::set_turning(double time_s, EmitterParams& params) const {
    params.tilt = static_cast<float>(style_.sprite_tilt.at(time_s) / 360);
    const double hz = style_.sprite_spin / 360;
    if (hz == 0) return;
    params.spin_phases = cycle_phases(hz, loop_s_, time_s);
    // A whole turn would be far too quick, so it swings once, at up to the speed asked for.
    if (loop_s_ > 0 && hz * loop_s_ < 0.5)
        params.swing = static_cast<float>(hz * loop_s_ / (2 * std::numbers::pi));
}

EmitterParams StarBrushes::add_brushes(double time_s, const Defocus& defocus, FigureStyle figure,
                                       FramePlan& plan) {
    update_black_bodies(time_s);
    style_.colors.read(time_s, colors_);
    Brush made = brush(time_s);
    const Shape shape = made.shape;
    if (is_textured(shape) && defocus.most_blur > 0) {
        // Stars are seldom under half their usual size.
        const double smallest = std::max(style_.star_size.least() * scale_ / 2, 1e-3);
        if (!defocused_)
            defocused_.emplace(texture_, defocus.aperture, defocus.most_blur / smallest);
        made.texture = defocused_->textures.data();
    }
    const bool smooth = shape == Shape::disc || shape == Shape::glow || is_particle(shape);
    // Other shapes are drawn in 16 bits, so a lens gets the rest of their light as a gain.
    if (plan.is_hdr && !smooth && !made.is_srgb())
        made.gain = std::max(static_cast<float>(style_.brightness.at(time_s)) / 2, 1.0F);
    const std::complex<double> spike =
        std::polar(1.0, -style_.spike_angle.at(time_s) * std::numbers::pi / 180);
    EmitterParams params{
        .shape = shape,
        .block = made.block,
        .halo_size = static_cast<float>(style_.halo_size.at(time_s)),
        .spikes = smooth && !is_particle(shape) ? static_cast<float>(style_.spikes.at(time_s)) : 0,
        .speck_radius = static_cast<float>(std::max(scale_, 1.0)),
        .trail_head = smooth ? static_cast<float>(style_.trail_head.at(time_s)) : 0,
        .trail_taper = static_cast<float>(style_.trail_taper.at(time_s)),
        .has_seeds = is_particle(shape) || figure.texture > 0,
        .halo = made.halo,
        .most_level = smooth ? plan.most_level() : max_level,
        .level_scale = 1 / made.gain,
        .widest_blur = shape == Shape::pixel ? 0 : defocus.widest_blur,
        .aperture_reach = defocus.aperture.reach,
        .spike_share = static_cast<float>(style_.spike_share.at(time_s)),
        .spike_spread = static_cast<float>(style_.spike_spread.at(time_s)),
        .spike_x = static_cast<float>(spike.real()),
        .spike_y = static_cast<float>(spike.imag())};
    if (defocused_) params.defocused = &*defocused_;
    if (is_textured(shape)) set_turning(time_s, params);
    made.aperture = defocus.aperture;
    figure.per_corner = static_cast<float>(
        2 / std::sqrt(1.0 * size_.width * size_.width + 1.0 * size_.height * size_.height));
    if (is_particle(shape)) {
        if (style_.sprite_spin > 0)
            figure.spin_phases = cycle_phases(style_.sprite_spin / 360, loop_s_, time_s);
        // Air wobbles faster than it strays.
        figure.wobble_phases =
            cycle_phases((shape == Shape::air ? 4 : 1) / style_.wander_period, loop_s_, time_s);
    }
    made.figure = figure;
    const auto add = [&](Shape kind) {
        made.shape = kind;
        plan.brushes.push_back(made);
        return plan.brushes.size() - 1;
    };
    params.sharp_brush = add(smooth ? Shape::disc : shape);
    if (shape == Shape::glow) params.glow_brush = add(Shape::glow);
    if (is_particle(shape)) params.particle_brush = add(shape);
    if (smooth && params.widest_blur > 0) params.bokeh_brush = add(Shape::bokeh);
    return params;
}

Brush StarBrushes::brush(double time_s) const {
    Brush brush{.shape = style_.shape.as<Shape>(),
                .halo = static_cast<float>(style_.halo.at(time_s)),
                .block = std::max(1, static_cast<int>(std::lround(scale_))),
                .texture = &texture_};
    std::array<LinearRgb, max_colors> lights;
    std::transform(colors_.begin(), colors_.end(), lights.begin(), light_of);
    const size_t last = colors_.size() - 1;
    const bool gradient = style_.color_by.as<ColorBy>() != ColorBy::star;
    for (size_t i = 0; i < tint_count; ++i) {
        const size_t along = i * last;
        const size_t from = gradient ? along / (tint_count - 1) : i * colors_.size() / tint_count;
        const double share =
            gradient ? static_cast<double>(along % (tint_count - 1)) / (tint_count - 1) : 0;
        const LinearRgb& next = lights[std::min(from + 1, last)];
        LinearRgb light = lights[from];
        for (size_t c = 0; c < light.size(); ++c) {
            light[c] = (light[c] + share * (next[c] - light[c])) * black_bodies_[i][c] * gain_;
        }
        brush.tints[i] = to_tint(light);
    }
    return brush;
}

}  // namespace starwheel
