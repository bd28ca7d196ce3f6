#include "effects/star_emitter.h"

#include <numbers>
#include <utility>

#include "base/hash.h"

namespace starwheel {
namespace {

// Between these lengths a dot, whose light is exact, gives way to a streak.
constexpr float shortest_streak = 1;
constexpr float longest_dot = 3;

// A speck with more light than this, in white pixels, begins to glow.
constexpr float speck_light = 0.6F;

float squared_distance(const TrailVertex& a, const TrailVertex& b) {
    const float dx = a.x - b.x;
    const float dy = a.y - b.y;
    return dx * dx + dy * dy;
}

float distance(const TrailVertex& a, const TrailVertex& b) {
    return std::sqrt(squared_distance(a, b));
}

// A piece of a trail has corners, and is never thinner than a pixel or a block.
StarBounds piece_bounds(StarBounds stars, const EmitterParams& params) {
    stars.margin = 1.5F * stars.margin + 4 + static_cast<float>(params.block) +
                   (params.shape == Shape::glow ? params.halo_size : 0);
    return stars;
}

// Whether a piece of a trail is far from the picture, and has room for a joint at its end however
// wide it is. Such a piece need not be shaped.
bool is_out_of_sight(const StarBounds bounds, const TrailVertex& from, const TrailVertex& to,
                     const TrailVertex& last) {
    const float outside =
        std::max({-std::max(from.y, to.y), std::min(from.y, to.y) - bounds.height,
                  -std::max(from.x, to.x), std::min(from.x, to.x) - bounds.width});
    if (outside <= bounds.margin) return false;
    const float room = bounds.margin * bounds.margin;
    return &to == &last || std::min(squared_distance(from, to), squared_distance(to, last)) >= room;
}

// How much of a star is drawn as bokeh. A blur well under its own size would not show.
float bokeh_share(const TrailVertex& star) {
    return std::clamp((star.blur / std::max(star.radius, 0.8F) - 0.5F) / 1.5F, 0.0F, 1.0F);
}

// A glow's whole light, as that of a disc with its peak and this squared radius.
float glow_area(float radius, float reach, float halo) {
    const float core = glow_core * glow_core * radius * radius;
    const float q = reach * reach / core;
    const float p = q + 1;
    const float log = std::log(p);
    return core *
           std::lerp(p * q - 2 * p * log + q, p * p * log - 2 * p * q + (p * p - 1) / 2, halo) /
           (q * q);
}

// A trail's light as a share of its head's peak, when the root of its level falls evenly to `end`.
float trail_area(float radius, float length, float end) {
    return radius * (std::numbers::pi_v<float> * radius * (1 + end * end) / 2 +
                     2 * length * (1 + end + end * end) / 3);
}

float end_of(std::span<const TrailVertex> path) {
    return std::sqrt(std::min(path.back().level / std::max(path.front().level, 1.0F), 1.0F));
}

// How much of a trail is drawn as streaks, and not as a dot.
float streak_share(float length, float blur) {
    return std::clamp(
        (length - shortest_streak - blur / 2) / (longest_dot - shortest_streak + blur), 0.0F, 1.0F);
}

struct ParticleKind {
    float least_radius;  // In pixels, like the next.
    float edge;
    float most_blur;  // In radii.
    // The disc that has about its extent and its light.
    float plain_radius;
    float plain_level;
};

ParticleKind particle_kind(Shape shape) {
    if (shape == Shape::flake) return {1.2F, 1.2F, 5, 0.6F, 1.3F};
    if (shape == Shape::crystal) return {2.5F, 0.6F, 0.6F, 0.8F, 0.147F};
    return {1.5F, 1.1F, 1, 0.85F, 0.315F};
}

}  // namespace

float EmitterParams::extent(float radius) const {
    if (shape == Shape::pixel) return 0;
    if (is_textured(shape)) return 2 * std::max(radius + widest_blur, min_sprite_radius);
    if (is_particle(shape)) return 2.5F * (radius + widest_blur) + 2 * disc_edge;
    const float size = radius / speck_radius;
    const bool may_glow =
        shape == Shape::glow && size * size * (most_level / full_level) > speck_light;
    const float body = std::max(radius, min_dot_radius) * (may_glow ? halo_size : 1);
    // A blurred trail is a wider glow.
    const float blurred =
        widest_blur > 0 ? 1.5F * radius + widest_blur * (shape == Shape::glow ? 2.5F : 1.5F) : 0;
    return std::max(body + blurred, spikes * radius * (1 + spike_spread)) + disc_edge;
}

size_t EmitterParams::weight(float extent, int trail_pieces) const {
    if (is_textured(shape)) return 0;
    if (shape == Shape::pixel && trail_pieces == 0) return sizeof(Point) * (block > 1 ? 2 : 1);
    // A streak takes the room of three dots, and a dot is filed again for each band it covers.
    const size_t streaks = static_cast<size_t>(trail_pieces) + (spikes > 0 ? 1 : 0);
    return sizeof(Dot) *
           (1 + static_cast<size_t>(std::min<float>(extent, max_side) / 8) + 3 * streaks);
}

StarEmitter::StarEmitter(const EmitterParams& shape_params, PrimitiveSink& sink, StarBounds bounds)
    : params_(shape_params),
      piece_bounds_(piece_bounds(bounds, shape_params)),
      sharp_dots_(sink, shape_params.sharp_brush),
      glow_dots_(sink, shape_params.glow_brush),
      bokeh_dots_(sink, shape_params.bokeh_brush),
      particles_(sink, shape_params.particle_brush),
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
        share = std::max(
            {share, 2 * (size - 1), light - speck_light, path.size() > 1 ? vertex.blur / 2 : 0});
    }
    return std::min(share, 1.0F);
}

// A faint glow's halo would not show, so it need not be drawn as far.
inline float StarEmitter::glow_reach(float radius, float level) const {
    const float strength = std::min(std::sqrt(level * (1 / full_level)), 1.0F);
    return radius * (min_glow_reach + strength * (params_.halo_size - min_glow_reach));
}

void StarEmitter::add_bokeh(const TrailVertex& star, float as_glow, float gain, StarLook look) {
    float light = star.level * star.radius * star.radius * (1 - as_glow);
    if (as_glow > 0) {
        const TrailVertex glow = drawable(star, 1);
        light += as_glow * glow.level *
                 glow_area(glow.radius, glow_reach(glow.radius, glow.level), params_.halo);
    }
    // Spreading one disc over another gives the larger, with an edge as soft as the smaller is
    // wide.
    const float radius = std::max({star.blur, star.radius, min_dot_radius});
    const float softness = std::clamp(std::min(star.blur, star.radius) * (1 + as_glow / 2),
                                      std::max(0.03F * radius, 0.9F), radius);
    // The rim is brighter than this.
    const float level = std::min(gain * light / (radius * radius + softness * softness / 5),
                                 params_.most_level / 2);
    if (level >= 1)
        bokeh_dots_.add(
            {{star.x, star.y, radius, (radius + softness) * params_.aperture_reach, level},
             seeded_tint(look.tint, look.seed)});
}

void StarEmitter::add_dot(const TrailVertex& star, float as_glow, float gain, StarLook look) {
    const uint32_t tint = look.tint;
    if (const float as_bokeh = star.blur > 0 ? bokeh_share(star) : 0; as_bokeh > 0) {
        add_bokeh(star, as_glow, gain * as_bokeh, look);
        if (as_bokeh == 1) return;
        gain *= 1 - as_bokeh;
    }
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
    const float blur = vertex.blur * (glow ? 0.55F : 1);
    const float blurred =
        blur > 0 ? std::sqrt(vertex.radius * vertex.radius + blur * blur) : vertex.radius;
    const float radius = std::max(blurred, glow ? min_dot_radius : min_disc_streak_radius);
    const auto area = [&](float r) { return r * (std::numbers::pi_v<float> * r + 2 * length); };
    const float level = vertex.level * area(vertex.radius) / area(radius);
    // Only the star's own width has a halo.
    const float unblurred = radius - (blurred - vertex.radius);
    const float reach = glow ? glow_reach(unblurred, level) + min_glow_reach * (radius - unblurred)
                             : radius + disc_streak_edge;
    return {vertex.x, vertex.y, radius, reach, level * gain};
}

void StarEmitter::trail(std::span<const TrailVertex> path, StarLook look) {
    const uint32_t tint = look.tint;
    if (params_.shape == Shape::pixel) return add_path(path, Shape::pixel, 0, 1, tint);
    float length = 0;
    for (size_t i = 1; i < path.size(); ++i) length += distance(path[i - 1], path[i]);
    const float as_streak = streak_share(length, path.front().blur);
    const float as_glow = glow_share(path);
    // A star whose blur swallows its trail keeps that trail's light.
    const auto swallowed = [&] {
        const float radius = std::max(path.front().radius, 1e-3F);
        return std::lerp(1.0F, trail_area(radius, length, end_of(path)) / trail_area(radius, 0, 1),
                         streak_share(length, 0));
    };
    if (as_streak < 1)
        add_dot(path.front(), as_glow, (1 - as_streak) * (path.front().blur > 0 ? swallowed() : 1),
                look);
    if (as_streak > 0 && as_glow < 1)
        add_path(path, Shape::disc, length, as_streak * (1 - as_glow), tint);
    if (as_streak > 0 && as_glow > 0)
        add_path(path, Shape::glow, length, as_streak * as_glow, tint);
    if (params_.spikes > 0) add_spikes(path.front(), look);
}

void StarEmitter::add_path(std::span<const TrailVertex> path, Shape shape, float length, float gain,
                           uint32_t tint) {
    Batch<Streak>& streaks = shape == Shape::glow ? glow_streaks_ : sharp_streaks_;
    const size_t last = path.size() - 1;
    size_t from = 0;
    Spot head = swept(path[0], shape, length, gain);
    // A trail that is short beside its star has no room to taper, and would cut the star in two.
    const auto taper_of = [&](const Spot& spot) {
        return std::min(length / (shape == Shape::glow ? 2 * spot.reach : 6 * spot.radius), 1.0F);
    };
    const float taper = shape == Shape::pixel ? 1 : taper_of(head);
    if (path[0].blur > 0) {
        // A blurred trail tapers less, which must not add to its light.
        const auto kept = [&](const Spot& spot) {
            const float end = std::lerp(1.0F, end_of(path), taper_of(spot) * taper_of(spot));
            return trail_area(spot.radius, length, end) / trail_area(spot.radius, length, 1);
        };
        const float dimming =
            kept(swept({0, 0, path[0].radius, path[0].level}, shape, length, 1)) / kept(head);
        gain *= dimming;
        head.level *= dimming;
    }
    const auto spot_at = [&](TrailVertex vertex) {
        if (taper < 1) {
            const float root =
                std::lerp(std::sqrt(path[0].level), std::sqrt(vertex.level), taper * taper);
            vertex.level = root * root;
        }
        return swept(vertex, shape, length, gain);
    };
    const auto shaped = [&](size_t index) {
        TrailVertex vertex = path[index];
        const float behind = static_cast<float>(index) / static_cast<float>(last);
        const float narrowing = 1 - 0.9F * params_.trail_taper * taper * behind;
        vertex.radius *= narrowing;
        vertex.blur *= narrowing;
        return vertex;
    };
    const auto heated = [&](Spot spot, size_t index) {
        if (params_.trail_head == 0) return spot;
        const float ahead = 1 - static_cast<float>(index) / static_cast<float>(last);
        const float heat = params_.trail_head * taper * ahead * ahead * ahead * ahead * ahead;
        spot.level = std::min(spot.level * (1 + heat), params_.most_level);
        return spot;
    };
    head = heated(head, 0);
    size_t head_index = 0;
    for (size_t to = 1; to <= last; ++to) {
        if (is_out_of_sight(piece_bounds_, path[from], path[to], path[last])) {
            from = to;
            continue;
        }
        if (std::exchange(head_index, from) != from) head = heated(spot_at(shaped(from)), from);
        // Joints need room, and shorter pieces would look no rounder.
        const float step = distance(path[from], path[to]);
        const float shortest = std::max(2 * joint_overlap(head), 4.0F);
        if (to < last && (step < shortest || distance(path[to], path[last]) < shortest)) continue;
        const Spot tail = heated(spot_at(shaped(to)), to);
        const bool has_direction = shape == Shape::pixel || step > 1e-3F;
        if (has_direction && head.level + tail.level >= 1) {
            streaks.add({head, tail, static_cast<uint16_t>(tint), from > 0, to < last});
        }
        head = tail;
        head_index = from = to;
    }
}

void StarEmitter::add_spikes(const TrailVertex& star, StarLook look) {
    const float excess = std::min((star.level - full_level) / (max_level - full_level), 1.0F);
    const float rarity = params_.spike_share < 1 ? 1 - look.rank / params_.spike_share : 1;
    if (excess <= 0 || !(rarity > 0)) return;
    const float length = params_.spikes * star.radius * std::sqrt(excess * rarity);
    if (length < 0.01F) return;
    const float level =
        std::max(full_level * excess, (star.level - max_level) / 6) * (1 - bokeh_share(star));
    if (level < 1) return;
    // With a spread, each spike has a length of its own, and shorter ones lie between the four.
    const float spread = params_.spike_spread;
    const int step = spread > 0 ? 1 : 2;
    const float x = params_.spike_x;
    const float y = params_.spike_y;
    constexpr float half_root = std::numbers::sqrt2_v<float> / 2;
    float ways[2][2] = {{x, y}, {half_root * (x - y), half_root * (x + y)}};
    for (int spike = 0; spike < 8; spike += step) {
        const auto chance = static_cast<float>(
            unit_from(hash(static_cast<uint64_t>(look.rank * 0x1p20F), spike % 4)));
        const float own = length * (spike % 2 == 0 ? 1 + spread * (1.2F * chance - 0.6F)
                                                   : spread * 0.5F * chance);
        auto& [dx, dy] = ways[spike % 2];
        if (own >= 0.01F) {
            const Spot root = swept({star.x, star.y, 0.2F * star.radius,
                                     spike % 2 == 0 ? level : level * chance * spread / 2},
                                    Shape::disc, own, 1);
            const Spot tip =
                swept({star.x + dx * own, star.y + dy * own, 0, 0}, Shape::disc, own, 1);
            sharp_streaks_.add({root, tip, static_cast<uint16_t>(look.tint), false, false});
        }
        dx = -std::exchange(dy, dx);
    }
}

// A particle too small or too blurred to show its figure gives way to a plain light as bright.
void StarEmitter::particle(const TrailVertex& star, StarLook look) {
    const ParticleKind kind = particle_kind(params_.shape);
    const float as_figure =
        std::clamp(star.radius / kind.least_radius - 1, 0.0F, 1.0F) *
        std::clamp(2 - 2 * star.blur / (kind.most_blur * std::max(star.radius, 1.0F)), 0.0F, 1.0F);
    if (as_figure > 0) {
        const float softness = std::sqrt(star.blur * star.blur + kind.edge * kind.edge);
        particles_.add(
            {{star.x, star.y, star.radius, star.radius + softness, star.level * as_figure},
             seeded_tint(look.tint, look.seed)});
    }
    if (as_figure == 1) return;
    TrailVertex plain = star;
    plain.radius *= kind.plain_radius;
    plain.level *= kind.plain_level;
    const float as_bokeh =
        star.blur > 0 ? std::min(4 * star.blur / std::max(star.radius, 4.0F), 1.0F) : 0;
    // Its edge is soft from the first, as the figure's is.
    if (as_bokeh > 0) add_bokeh(plain, 0, (1 - as_figure) * as_bokeh, look);
    if (as_bokeh < 1) add_disc(plain, (1 - as_figure) * (1 - as_bokeh), look.tint);
}

float StarEmitter::turns_of(StarLook look) const {
    if (params_.tilt == 0 && !params_.spin_phases) return 0;
    const uint64_t bits = hash(static_cast<uint64_t>(look.rank * 0x1p20F), 0);
    const auto own = static_cast<float>(unit_from(bits));
    const float tilt = params_.tilt * (2 * own - 1);
    if (!params_.spin_phases) return tilt;
    const float phase =
        (*params_.spin_phases)[bits & 3] + static_cast<float>(bits >> 3 & 0xfff) / 0x1000;
    const float spun =
        params_.swing > 0 ? params_.swing * std::sin(2 * std::numbers::pi_v<float> * phase) : phase;
    return tilt + ((bits & 4) != 0 ? spun : -spun);
}

void StarEmitter::sprite(const TrailVertex& star, float presence, float depth, StarLook look) {
    if (!(star.radius > 0)) return;
    const auto blurred = params_.defocused != nullptr
                             ? params_.defocused->choose(star.blur / star.radius)
                             : DefocusedTextures::Choice{0, 1, 1};
    const float radius = star.radius * blurred.growth;
    const float shrink = std::min(radius / min_sprite_radius, 1.0F);
    const float area = shrink * shrink * blurred.gain;
    sprites_.add({star.x, star.y, std::max(radius, min_sprite_radius), depth,
                  static_cast<uint16_t>(star.level * area),
                  static_cast<uint16_t>(opaque * presence * area), static_cast<uint16_t>(look.tint),
                  blurred.index, turns_of(look)});
}

void StarEmitter::flush() {
    sharp_dots_.flush();
    glow_dots_.flush();
    bokeh_dots_.flush();
    particles_.flush();
    sharp_streaks_.flush();
    glow_streaks_.flush();
    sprites_.flush();
}

}  // namespace starwheel
