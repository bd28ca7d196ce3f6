#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/primitives.h"
#include "effects/cycle_phases.h"
#include "effects/defocused_texture.h"

namespace starwheel {

// Where a star is at one moment, how big and how bright.
struct TrailVertex {
    float x;
    float y;
    float radius;
    float level;
    float blur = 0;  // The radius by which it is out of focus.
};

inline constexpr int max_trail_pieces = 64;
// A trail that turns by more radians than this in one piece shows its corners.
inline constexpr double most_turn_in_piece = 0.05;

// What turns a star into primitives.
struct EmitterParams {
    Shape shape = Shape::disc;
    int block = 1;
    float halo_size = 0;
    float spikes = 0;
    float speck_radius = 1;  // A dim glow this small looks no different from a disc.
    size_t sharp_brush = 0;  // Of any shape but glows and particles.
    size_t glow_brush = 0;   // With the same tints, like the next.
    size_t bokeh_brush = 0;
    size_t particle_brush = 0;
    float trail_head = 0;
    float trail_taper = 0;
    bool has_seeds = false;  // Whether stars are drawn unlike each other.
    float halo = 0;
    float most_level = max_level;
    float level_scale = 1;  // What the brush's gain makes up for.
    float widest_blur = 0;  // 0 if all is in focus.
    float aperture_reach = 1;
    float spike_share = 1;
    float spike_spread = 0;
    float spike_x = 0.966F;  // The direction of the first spike.
    float spike_y = -0.259F;
    const DefocusedTextures* defocused = nullptr;  // For sprites that can be out of focus.
    // In turns: the most that a sprite is tilted, and how far the quickest swings if it does not go
    // round.
    float tilt = 0;
    float swing = 0;
    std::optional<CyclePhases> spin_phases = {};

    // Whether a star's rank changes how it is drawn.
    [[nodiscard]] bool uses_rank() const { return spikes > 0 || tilt > 0 || spin_phases; }

    // No light of a star with this radius falls farther from it.
    [[nodiscard]] float extent(float radius) const;
    // A job's weight for each star, given that extent and the pieces in its trail.
    [[nodiscard]] size_t weight(float extent, int trail_pieces) const;
};

// Stars farther than the margin outside the picture cannot light it.
struct StarBounds {
    float width;
    float height;
    float margin;
};

// Hands one brush's primitives over in batches.
template <class Primitive>
class Batch {
public:
    Batch(PrimitiveSink& sink, size_t brush) : sink_(sink), brush_(brush) {}
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;

    void add(const Primitive& primitive) {
        items_[count_++] = primitive;
        if (count_ == items_.size()) flush();
    }
    void flush() {
        if (count_ > 0) sink_.add(brush_, std::span(items_.data(), count_));
        count_ = 0;
    }

private:
    PrimitiveSink& sink_;
    size_t brush_;
    size_t count_ = 0;
    std::array<Primitive, 128> items_;
};

// What one star has at all moments.
struct StarLook {
    uint32_t tint;
    float rank = 0;  // The share of all stars that outshine it.
    uint32_t seed = 0;
};

// Draws stars. `flush` hands over the last of them.
class StarEmitter {
public:
    StarEmitter(const EmitterParams& shape_params, PrimitiveSink& sink,
                StarBounds bounds = {0, 0, 1e9F});

    // A disc or a glow.
    void dot(const TrailVertex& star, StarLook look) {
        if (params_.shape == Shape::disc && params_.widest_blur == 0) {
            add_disc(star, 1, look.tint);
        } else {
            add_dot(star, glow_share({&star, 1}), 1, look);
        }
        if (params_.spikes > 0) add_spikes(star, look);
    }

    // A star and the places that it came from, newest first.
    void trail(std::span<const TrailVertex> path, StarLook look);
    // A flake, a crystal or a bubble of air.
    void particle(const TrailVertex& star, StarLook look);
    // A bubble or a sprite. `presence` is the part of its level that is a fade, not a dimming.
    void sprite(const TrailVertex& star, float presence, float depth, StarLook look);
    void flush();

private:
    // A star too small to draw keeps its light by dimming.
    static TrailVertex drawable(const TrailVertex& star, float gain) {
        const float shrink = std::min(star.radius * (1 / min_dot_radius), 1.0F);
        return {star.x, star.y, std::max(star.radius, min_dot_radius),
                star.level * shrink * shrink * gain};
    }

    void add_disc(const TrailVertex& star, float gain, uint32_t tint) {
        const TrailVertex disc = drawable(star, gain);
        sharp_dots_.add({{disc.x, disc.y, disc.radius,
                          std::sqrt(disc.radius * (disc.radius + disc_edge)), disc.level},
                         tint});
    }

    [[nodiscard]] float glow_share(std::span<const TrailVertex> path) const;
    [[nodiscard]] float glow_reach(float radius, float level) const;
    [[nodiscard]] Spot swept(const TrailVertex& vertex, Shape shape, float length,
                             float gain) const;
    void add_dot(const TrailVertex& star, float as_glow, float gain, StarLook look);
    void add_path(std::span<const TrailVertex> path, Shape shape, float length, float gain,
                  uint32_t tint);
    void add_bokeh(const TrailVertex& star, float as_glow, float gain, StarLook look);
    [[nodiscard]] float turns_of(StarLook look) const;
    void add_spikes(const TrailVertex& star, StarLook look);

    EmitterParams params_;
    StarBounds piece_bounds_;
    Batch<Dot> sharp_dots_;
    Batch<Dot> glow_dots_;
    Batch<Dot> bokeh_dots_;
    Batch<Dot> particles_;
    Batch<Streak> sharp_streaks_;
    Batch<Streak> glow_streaks_;
    Batch<Sprite> sprites_;
};

}  // namespace starwheel
