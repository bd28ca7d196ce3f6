#pragma once

#include "effects/effect.h"
#include "effects/pen.h"

namespace starwheel {

enum class ColorBy { star, depth };

// How stars look, wherever an effect puts them.
struct StarStyle {
    Choice shape{static_cast<size_t>(Shape::disc)};
    std::string sprite;
    Curve<double> star_size = 1.2;
    Curve<double> max_size = 24;
    Curve<double> brightness = 1;
    Curve<double> halo = 0.08;
    Curve<double> halo_size = 8;
    Curve<double> spikes = 0;
    Curve<double> trail = 0;
    Curve<double> trail_fade = 0.8;
    Curve<Colors> colors = Colors{{255, 255, 255}};
    Choice color_by{static_cast<size_t>(ColorBy::star)};
    double temperature = 6500;
    double temperature_spread = 0;

    std::optional<Image> sprite_image;

    Params params();
    std::optional<Objection> prepare(const ImageLoader& load);
    // Bubbles and sprites need far more room than stars.
    void adapt_defaults(int64_t& count);
    void describe(Behaviour& behaviour) const;

    // The radius at which a star stops growing.
    [[nodiscard]] double largest_at(double time_s) const {
        return std::max(max_size.at(time_s), star_size.at(time_s));
    }
    // Sprites have none.
    [[nodiscard]] double trail_at(double time_s) const {
        return is_textured(shape.as<Shape>()) ? 0 : trail.at(time_s);
    }
};

// Makes a style's brushes on a stage. Tints run through the colours in order, so that an index may
// be drawn at random or follow the depth.
class Palette {
public:
    Palette(const StarStyle& style, const Stage& stage);

    // Adds them to the plan, and returns what draws with them.
    [[nodiscard]] Nib add_brushes(double time_s, Plan& plan) const;

private:
    [[nodiscard]] Brush brush(double time_s) const;

    const StarStyle& style_;
    double scale_;
    double gain_;
    std::vector<LinearRgb> black_bodies_;  // For each tint.
    Texture texture_;
};

}  // namespace starwheel
