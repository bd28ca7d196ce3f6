#include "effects/pen.h"

#include <numbers>
#include <utility>

namespace starwheel {
namespace {

// Between these lengths a dot, whose light is exact, gives way to a streak.
constexpr float shortest_streak = 1;
constexpr float longest_dot = 3;

float distance(const Knot& a, const Knot& b) {
    const float dx = a.x - b.x;
    const float dy = a.y - b.y;
    return std::sqrt(dx * dx + dy * dy);
}

}  // namespace

float Nib::extent(float radius) const {
    if (shape == Shape::pixel) return 0;
    const float drawn = std::max(radius, min_dot_radius);
    return std::max(shape == Shape::glow ? halo_size : 1, spikes) * drawn + disc_edge;
}

Spot Pen::swept(const Knot& knot, Shape shape, float length, float gain) const {
    if (shape == Shape::pixel) return {knot.x, knot.y, 0, 0, knot.level};
    const bool glow = shape == Shape::glow;
    const float radius = std::max(knot.radius, glow ? min_dot_radius : min_disc_streak_radius);
    const auto area = [&](float r) { return r * (std::numbers::pi_v<float> * r + 2 * length); };
    const float level = knot.level * area(knot.radius) / area(radius);
    const float reach = glow ? glow_reach(radius, level) : radius + disc_streak_edge;
    return {knot.x, knot.y, radius, reach, level * gain};
}

void Pen::trail(std::span<const Knot> path, uint32_t tint) {
    if (nib_.shape == Shape::pixel) return add_path(path, 0, 1, tint);
    float length = 0;
    for (size_t i = 1; i < path.size(); ++i) length += distance(path[i - 1], path[i]);
    const float as_streak = std::clamp((length - shortest_streak) / (longest_dot - shortest_streak), 0.0F, 1.0F);
    if (as_streak < 1) {
        Knot star = path.front();
        star.level *= 1 - as_streak;
        add_dot(star, tint);
    }
    if (as_streak > 0) add_path(path, length, as_streak, tint);
    if (nib_.spikes > 0) add_spikes(path.front(), tint);
}

void Pen::add_path(std::span<const Knot> path, float length, float gain, uint32_t tint) {
    const bool hard = nib_.shape == Shape::pixel;
    const size_t last = path.size() - 1;
    size_t from = 0;
    Spot head = swept(path[0], nib_.shape, length, gain);
    for (size_t to = 1; to <= last; ++to) {
        // Pieces shorter than they are wide would cost more and look no rounder.
        const float step = distance(path[from], path[to]);
        const float shortest = std::max(head.reach, 4.0F);
        if (to < last && (step < shortest || distance(path[to], path[last]) < shortest)) continue;
        const Spot tail = swept(path[to], nib_.shape, length, gain);
        const bool has_direction = hard || step > 1e-3F;
        if (has_direction && head.level + tail.level >= 1) {
            streaks_[streak_count_++] = {head, tail, static_cast<uint16_t>(tint), from > 0, to < last};
            if (streak_count_ == batch) flush();
        }
        head = tail;
        from = to;
    }
}

void Pen::add_spikes(const Knot& star, uint32_t tint) {
    const float excess = (star.level - full_level) / (max_level - full_level);
    const float length = nib_.spikes * star.radius * std::sqrt(std::max(excess, 0.0F));
    if (length < 0.01F) return;
    const float level = full_level * excess;
    const Spot root = swept({star.x, star.y, 0.2F * star.radius, level}, Shape::disc, length, 1);
    std::array<Streak, 4> spikes;
    float dx = 0.966F * length;
    float dy = -0.259F * length;
    for (Streak& spike : spikes) {
        const Spot tip = swept({star.x + dx, star.y + dy, 0, 0}, Shape::disc, length, 1);
        spike = {root, tip, static_cast<uint16_t>(tint), false, false};
        dx = -std::exchange(dy, dx);
    }
    sink_.add(nib_.spike_brush, spikes);
}

void Pen::flush() {
    sink_.add(nib_.brush, std::span(dots_.data(), std::exchange(dot_count_, 0)));
    sink_.add(nib_.brush, std::span(streaks_.data(), std::exchange(streak_count_, 0)));
}

}  // namespace starwheel
