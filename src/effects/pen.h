#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/primitives.h"

namespace starwheel {

// Where a star is at one moment, how big and how bright.
struct Knot {
    float x;
    float y;
    float radius;
    float level;
};

// What turns a star into primitives, besides its brush.
struct Nib {
    Shape shape = Shape::disc;
    float halo_size = 0;
    float spikes = 0;
    size_t brush = 0;
    size_t spike_brush = 0;  // Of discs, with the same tints.

    // No light of a star with this radius falls farther from it.
    [[nodiscard]] float extent(float radius) const;
};

// Draws stars, and hands the primitives over in batches, the last when it is destroyed.
class Pen {
public:
    Pen(const Nib& nib, PrimitiveSink& sink) : nib_(nib), sink_(sink) {}
    Pen(const Pen&) = delete;
    Pen& operator=(const Pen&) = delete;
    ~Pen() { flush(); }

    // A disc or a glow.
    void dot(const Knot& star, uint32_t tint) {
        add_dot(star, tint);
        if (nib_.spikes > 0) add_spikes(star, tint);
    }

    // A star and the places that it came from, newest first.
    void trail(std::span<const Knot> path, uint32_t tint);

private:
    static constexpr size_t batch = 128;

    // A faint glow's halo would not show, so it need not be drawn as far.
    [[nodiscard]] float glow_reach(float radius, float level) const {
        const float strength = std::min(std::sqrt(level * (1 / full_level)), 1.0F);
        return radius * (min_glow_reach + strength * (nib_.halo_size - min_glow_reach));
    }

    void add_dot(const Knot& star, uint32_t tint) {
        const float shrink = std::min(star.radius * (1 / min_dot_radius), 1.0F);
        const float radius = std::max(star.radius, min_dot_radius);
        const float level = star.level * shrink * shrink;
        const float reach = nib_.shape == Shape::glow ? glow_reach(radius, level)
                                                      : std::sqrt(radius * (radius + disc_edge));
        dots_[dot_count_++] = {{star.x, star.y, radius, reach, level}, tint};
        if (dot_count_ == batch) flush();
    }

    [[nodiscard]] Spot swept(const Knot& knot, Shape shape, float length, float gain) const;
    void add_path(std::span<const Knot> path, float length, float gain, uint32_t tint);
    void add_spikes(const Knot& star, uint32_t tint);
    void flush();

    Nib nib_;
    PrimitiveSink& sink_;
    std::array<Dot, batch> dots_;
    std::array<Streak, batch> streaks_;
    size_t dot_count_ = 0;
    size_t streak_count_ = 0;
};

}  // namespace starwheel
