#include "effects/star_emitter.h"

#include <numbers>
#include <utility>

namespace starwheel {
namespace {

// Between these lengths a dot, whose light is exact, gives way to a streak.
constexpr float shortest_streak = 1;
constexpr float longest_dot = 3;

// A speck with more light than this, in white pixels, begins to glow.
constexpr float speck_light = 0.6F;

float distance(const TrailVertex& a, const TrailVertex& b) {
    const float dx = a.x - b.x;
    const float dy = a.y - b.y;
    return std::sqrt(dx * dx + dy * dy);
}

}  // namespace

float EmitterParams::extent(float radius) const {
    if (shape == Shape::pixel) return 0;
    if (is_textured(shape)) return 2 * std::max(radius, min_sprite_radius);
    const float size = radius / speck_radius;
    const bool may_glow =
        shape == Shape::glow && size * size * (max_level / full_level) > speck_light;
    const float body = std::max(radius, min_dot_radius) * (may_glow ? halo_size : 1);
    return std::max(body, spikes * radius) + disc_edge;
}

size_t EmitterParams::weight(float extent, int trail_pieces) const {
    if (is_textured(shape)) return 0;
    if (shape == Shape::pixel && trail_pieces == 0) return sizeof(Point) * (block > 1 ? 2 : 1);
    // A streak takes the room of three dots, and a dot is filed again for each band it covers.
    const size_t streaks = static_cast<size_t>(trail_pieces) + (spikes > 0 ? 1 : 0);
    return sizeof(Dot) *
           (1 + static_cast<size_t>(std::min<float>(extent, max_side) / 8) + 3 * streaks);
}

StarEmitter::StarEmitter(const EmitterParams& shape_params, PrimitiveSink& sink)
    : params_(shape_params),
      sharp_dots_(sink, shape_params.sharp_brush),
      glow_dots_(sink, shape_params.glow_brush),
      sharp_streaks_(sink, shape_params.sharp_brush),
      glow_streaks_(sink, shape_params.glow_brush),
      sprites_(sink, shape_params.sharp_brush) {}

// Most of a sky is specks, which are crisper as discs and cost a fifth as much. A star turns into
// a glow by degrees as it grows or brightens.
float StarEmitter::glow_share(std::span<const TrailVertex> path) const {
    if (params_.shape != Shape::glow) return 0;
    // A thin line hides its profile better than a dot does.
    const float per_speck = 1 / (params_.speck_radius * (path.size() > 1 ? 1.5F : 1));
    float share = 0;
    for (const TrailVertex& vertex : path) {
        const float size = vertex.radius * per_speck;
        const float light = size * size * vertex.level * (1 / full_level);
        share = std::max({share, 2 * (size - 1), light - speck_light});
    }
    return std::min(share, 1.0F);
}

// A faint glow's halo would not show, so it need not be drawn as far.
inline float StarEmitter::glow_reach(float radius, float level) const {
    const float strength = std::min(std::sqrt(level * (1 / full_level)), 1.0F);
    return radius * (min_glow_reach + strength * (params_.halo_size - min_glow_reach));
}

void StarEmitter::add_dot(const TrailVertex& star, float as_glow, float gain, uint32_t tint) {
    if (as_glow < 1) add_disc(star, gain * (1 - as_glow), tint);
    if (as_glow <= 0) return;
    const TrailVertex glow = drawable(star, 1);
    glow_dots_.add({{glow.x, glow.y, glow.radius, glow_reach(glow.radius, glow.level),
                     glow.level * gain * as_glow},
                    tint});
}

inline Spot StarEmitter::swept(const TrailVertex& vertex, Shape shape, float length,
                               float gain) const {
    if (shape == Shape::pixel) return {vertex.x, vertex.y, 0, 0, vertex.level};
    const bool glow = shape == Shape::glow;
    const float radius = std::max(vertex.radius, glow ? min_dot_radius : min_disc_streak_radius);
    const auto area = [&](float r) { return r * (std::numbers::pi_v<float> * r + 2 * length); };
    const float level = vertex.level * area(vertex.radius) / area(radius);
    const float reach = glow ? glow_reach(radius, level) : radius + disc_streak_edge;
    return {vertex.x, vertex.y, radius, reach, level * gain};
}

void StarEmitter::trail(std::span<const TrailVertex> path, uint32_t tint) {
    if (params_.shape == Shape::pixel) return add_path(path, Shape::pixel, 0, 1, tint);
    float length = 0;
    for (size_t i = 1; i < path.size(); ++i) length += distance(path[i - 1], path[i]);
    const float as_streak =
        std::clamp((length - shortest_streak) / (longest_dot - shortest_streak), 0.0F, 1.0F);
    const float as_glow = glow_share(path);
    if (as_streak < 1) add_dot(path.front(), as_glow, 1 - as_streak, tint);
    if (as_streak > 0 && as_glow < 1)
        add_path(path, Shape::disc, length, as_streak * (1 - as_glow), tint);
    if (as_streak > 0 && as_glow > 0)
        add_path(path, Shape::glow, length, as_streak * as_glow, tint);
    if (params_.spikes > 0) add_spikes(path.front(), tint);
}

void StarEmitter::add_path(std::span<const TrailVertex> path, Shape shape, float length, float gain,
                           uint32_t tint) {
    Batch<Streak>& streaks = shape == Shape::glow ? glow_streaks_ : sharp_streaks_;
    const size_t last = path.size() - 1;
    size_t from = 0;
    Spot head = swept(path[0], shape, length, gain);
    // A trail that is short beside its star has no room to taper, and would cut the star in two.
    const float taper =
        shape == Shape::pixel
            ? 1
            : std::min(length / (shape == Shape::glow ? 2 * head.reach : 6 * head.radius), 1.0F);
    const auto spot_at = [&](TrailVertex vertex) {
        if (taper < 1) {
            const float root =
                std::lerp(std::sqrt(path[0].level), std::sqrt(vertex.level), taper * taper);
            vertex.level = root * root;
        }
        return swept(vertex, shape, length, gain);
    };
    for (size_t to = 1; to <= last; ++to) {
        // Joints need room, and shorter pieces would look no rounder.
        const float step = distance(path[from], path[to]);
        const float shortest = std::max(2 * joint_overlap(head), 4.0F);
        if (to < last && (step < shortest || distance(path[to], path[last]) < shortest)) continue;
        const Spot tail = spot_at(path[to]);
        const bool has_direction = shape == Shape::pixel || step > 1e-3F;
        if (has_direction && head.level + tail.level >= 1) {
            streaks.add({head, tail, static_cast<uint16_t>(tint), from > 0, to < last});
        }
        head = tail;
        from = to;
    }
}

void StarEmitter::add_spikes(const TrailVertex& star, uint32_t tint) {
    const float excess = (star.level - full_level) / (max_level - full_level);
    if (excess <= 0) return;
    const float length = params_.spikes * star.radius * std::sqrt(excess);
    if (length < 0.01F) return;
    const float level = full_level * excess;
    const Spot root = swept({star.x, star.y, 0.2F * star.radius, level}, Shape::disc, length, 1);
    float dx = 0.966F * length;
    float dy = -0.259F * length;
    for (int spike = 0; spike < 4; ++spike) {
        const Spot tip = swept({star.x + dx, star.y + dy, 0, 0}, Shape::disc, length, 1);
        sharp_streaks_.add({root, tip, static_cast<uint16_t>(tint), false, false});
        dx = -std::exchange(dy, dx);
    }
}

void StarEmitter::sprite(const TrailVertex& star, float presence, float depth, uint32_t tint) {
    const float shrink = std::min(star.radius / min_sprite_radius, 1.0F);
    const float area = shrink * shrink;
    sprites_.add({star.x, star.y, std::max(star.radius, min_sprite_radius), depth,
                  static_cast<uint16_t>(star.level * area),
                  static_cast<uint16_t>(opaque * presence * area), tint});
}

void StarEmitter::flush() {
    sharp_dots_.flush();
    glow_dots_.flush();
    sharp_streaks_.flush();
    glow_streaks_.flush();
    sprites_.flush();
}

}  // namespace starwheel
