#include "effects/lens.h"

#include <cmath>

#include "base/hash.h"
#include "effects/cycle.h"

namespace starwheel {

Params Lens::params() {
    return {
        {.key = "exposure",
         .field = &exposure,
         .range = {-8, 8},
         .unit = "stops",
         .help = "Each stop doubles the light of the layers before the lens.",
         .section = "Light",
         .slider = SliderCurve::linear},
        {.key = "filmic",
         .field = &filmic,
         .help = "Bright colours burn smoothly to white, as on film."},
        {.key = "bloom",
         .field = &bloom,
         .range = {0, 2},
         .help = "How much light spills into a soft glow: 0 is none, and 1 is strong.",
         .section = "Glow"},
        {.key = "bloom_size",
         .field = &bloom_size,
         .range = {0.25, 4},
         .help = "Multiplies the glow's width."},
        {.key = "flare",
         .field = &flare,
         .range = {0, 4},
         .help = "A wide, level streak through each very bright light, as in an anamorphic lens."},
        {.key = "flare_size",
         .field = &flare_size,
         .range = {0.25, 4},
         .help = "Multiplies the streak's length."},
        {.key = "flare_color", .field = &flare_color, .help = "The streak's colour."},
        {.key = "vignette",
         .field = &vignette,
         .range = {0, 2},
         .help = "Darkens the edges and corners: 1 is strong.",
         .section = "Flaws"},
        {.key = "aberration",
         .field = &aberration,
         .range = {0, 2},
         .help = "Red and blue fringes that grow toward the edges: 1 is strong."},
        {.key = "grain",
         .field = &grain,
         .range = {0, 1},
         .help = "Film grain. It loops, and makes video files larger."},
        {.key = "posterize",
         .field = &posterize,
         .range = {0, LensSettings::most_poster_colors},
         .help = "Redraws the picture in these colours alone. On a canvas, that makes pixel art.",
         .section = "Pixel art"},
        {.key = "dither",
         .field = &dither,
         .range = {0, 1},
         .help = "How far those colours mix in a fine pattern; 0 gives flat bands."},
    };
}

bool Lens::is_bare() const {
    const auto is_zero = [](const Curve<double>& curve) {
        return curve.is_constant() && curve.most() == 0;
    };
    return !filmic && is_zero(exposure) && is_zero(bloom) && is_zero(flare) && is_zero(vignette) &&
           is_zero(aberration) && is_zero(grain) && posterize.empty();
}

LoopInfo Lens::loop_info(double /*loop_s*/) const {
    return {.period_s = grain.most() > 0 ? std::nullopt : std::optional(0.0),
            .has_gradients = !is_bare()};
}

Cost Lens::cost(const RenderContext& context) const {
    const double per_pixel = 6 + 0.25 * static_cast<double>(posterize.size());
    return is_bare() ? Cost{} : Cost{per_pixel * context.area(), 10 * context.area()};
}

LensSettings Lens::settings(double time_s, double opacity, const RenderContext& context) const {
    const auto amount = [&](const Curve<double>& curve, double unit = 1) {
        return static_cast<float>(curve.at(time_s) * opacity * unit);
    };
    // One bit of alpha, or a few colours, would turn a glow into a disc.
    const double glow = context.no_haze ? 0 : 1;
    const LinearRgb tint = light_of(flare_color.at(time_s));
    const auto tint_of = [&](size_t c) { return static_cast<float>(tint[c] / white_light); };
    // A new grain comes at about film's rate, whatever the video's.
    const double grain_hz = snapped_hz(24, context.loop_s);
    const double grain_frame = std::floor(time_s * grain_hz + 1e-3);
    const bool is_wrap = context.loop_s > 0 && grain_frame >= std::round(context.loop_s * grain_hz);
    std::array<LinearRgba16, LensSettings::most_poster_colors> poster_colors;
    for (size_t i = 0; i < posterize.size(); ++i)
        poster_colors[i] = to_light(light_of(posterize[i]));
    return {.gain = std::exp2(amount(exposure)),
            .bloom = amount(bloom, glow),
            .bloom_size = static_cast<float>(bloom_size.at(time_s)),
            .flare = amount(flare, 3 * glow),
            .flare_size = static_cast<float>(flare_size.at(time_s)),
            .flare_color = {tint_of(0), tint_of(1), tint_of(2)},
            .vignette = amount(vignette),
            .aberration = amount(aberration, 0.005),
            .grain = amount(grain, context.dither && !context.has_canvas ? 0.3 : 0),
            .grain_seed = hash(context.seed, is_wrap ? 0 : static_cast<int64_t>(grain_frame)),
            .filmic = filmic && opacity > 0,
            .poster_colors = poster_colors,
            .poster_count = opacity > 0 ? posterize.size() : 0,
            .dither = static_cast<float>(dither.at(time_s))};
}

}  // namespace starwheel
