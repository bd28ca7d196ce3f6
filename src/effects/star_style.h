#pragma once

#include <cmath>

#include "effects/cycle_phases.h"
#include "effects/effect.h"
#include "effects/star_emitter.h"

namespace starwheel {

enum class ColorBy { star, depth, distance };

// How stars look, wherever an effect puts them.
struct StarStyle {
    Choice shape{static_cast<size_t>(Shape::disc)};
    std::string sprite;
    Curve<double> sprite_tilt = 0;
    double sprite_spin = 0;
    double iridescence = 1;
    Curve<double> star_size = 1.2;
    Curve<double> max_size = 24;
    Curve<double> brightness = 1;
    Curve<double> halo = 0.08;
    Curve<double> halo_size = 8;
    Curve<double> spikes = 0;
    Curve<double> spike_share = 1;
    Curve<double> spike_spread = 0;
    Curve<double> spike_angle = 15;
    Curve<double> trail = 0;
    Curve<double> trail_fade = 0.8;
    Curve<double> trail_taper = 0;
    Curve<double> trail_head = 0;
    Curve<Colors> colors = Colors{{255, 255, 255}};
    Choice color_by{static_cast<size_t>(ColorBy::star)};
    Curve<double> temperature = 6500;
    Curve<double> temperature_spread = 0;

    Curve<double> wander = 0;
    double wander_period = 4;

    std::shared_ptr<const Bitmap> sprite_image;

    Params params();
    std::optional<ParamError> prepare(const AssetLoader& load);
    // Bubbles, sprites and particles need far more room than stars.
    void adapt_defaults(Curve<double>& count);
    void describe(LoopInfo& loop_info) const;
    [[nodiscard]] StarSummary summary(const Curve<double>& count) const {
        return {count.most(),
                shape.as<Shape>() == Shape::bubble || shape.as<Shape>() == Shape::air};
    }
    // Whether they are things with a size, and not points of light.
    [[nodiscard]] bool are_objects() const {
        return is_textured(shape.as<Shape>()) || is_particle(shape.as<Shape>());
    }

    // How an effect's stars move, on average.
    struct StarMotion {
        double count;
        double magnification;
        double straight;  // In the scene's pixels a second, like the next.
        double circling;
        int trail_pieces;
        double widest_blur = 0;  // In the scene's pixels.
    };
    [[nodiscard]] Cost cost(const StarMotion& motion, const RenderContext& context) const;

    // A star's radius at the far plane, and that at which it stops growing, in pixels of the
    // picture.
    [[nodiscard]] double smallest_at(double time_s, const RenderContext& context) const {
        return star_size.at(time_s) * context.scale() * boldness_on(context);
    }
    [[nodiscard]] double largest_at(double time_s, const RenderContext& context) const {
        return std::max(max_size.at(time_s) * context.scale(), smallest_at(time_s, context));
    }
    [[nodiscard]] double widest_on(const RenderContext& context) const {
        return 2 * context.scale() * std::max(max_size.most(), star_size.most());
    }
    [[nodiscard]] double boldness_on(const RenderContext& context) const {
        return are_objects() ? 1 : context.boldness;
    }
    // The most of them that a picture shows.
    [[nodiscard]] double shown_of(const Curve<double>& count, const RenderContext& context) const {
        const double all = count.most();
        return std::max(all / std::pow(boldness_on(context), 1.5), std::min(all, 60.0));
    }
    [[nodiscard]] CyclePhases wander_phases(double time_s, const RenderContext& context) const {
        return wander.most() > 0 ? cycle_phases(1 / wander_period, context.loop_s, time_s)
                                 : CyclePhases{};
    }
    // Straight pieces that a wandering trail needs to look curved.
    [[nodiscard]] double wander_pieces(double trail_s) const {
        return wander.most() > 0 ? 40 * trail_s / wander_period : 0;
    }
    // Objects have none.
    [[nodiscard]] double trail_at(double time_s) const {
        return are_objects() ? 0 : trail.at(time_s);
    }
};

// As a count falls from its most, stars fade out in an order of their own, this share of them at a
// time. One of rank 0 to 1 is as present as (this value - rank) / thinning_width.
inline constexpr float thinning_width = 0.08F;
inline float last_rank_shown(const Curve<double>& count, double time_s) {
    return static_cast<float>(count.at(time_s) / std::max(count.most(), 1.0)) *
           (1 + thinning_width);
}

// How a camera blurs what is out of focus.
struct Defocus {
    float widest_blur = 0;  // In pixels of the picture.
    Aperture aperture;
    float most_blur = 0;  // At any time.
};

// Makes a style's brushes. Tints run through the colours in order, so that an index may
// be drawn at random or follow the depth.
class StarBrushes {
public:
    StarBrushes(const StarStyle& style, const RenderContext& context);

    // Adds them to the plan, and returns what draws with them. `figure` needs only its centre and
    // its flaws.
    [[nodiscard]] EmitterParams add_brushes(double time_s, const Defocus& defocus,
                                            FigureStyle figure, FramePlan& plan);

private:
    void set_turning(double time_s, EmitterParams& params) const;
    void update_black_bodies(double time_s);
    [[nodiscard]] Brush brush(double time_s) const;

    const StarStyle& style_;
    Size size_;
    double scale_;
    double loop_s_;
    double gain_;
    Colors colors_;
    std::pair<double, double> kelvin_and_spread_;
    std::array<LinearRgb, 256> black_bodies_ = {};  // For each tint.
    Texture texture_;
    std::optional<DefocusedTextures> defocused_;
};

}  // namespace starwheel
