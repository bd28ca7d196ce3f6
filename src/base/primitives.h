#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/aperture.h"
#include "base/light.h"
#include "base/size.h"

// What effects yield and the rasteriser draws. Points, dots and streaks add light; sprites, fields,
// quads and shaders cover what is behind them. Coordinates are in pixels of the picture, from its
// top left corner, with pixel centres at halves.
namespace starwheel {

enum class Shape {
    pixel,
    disc,
    glow,
    bubble,
    sprite,
    flake,
    crystal,
    air,
    field,
    quad,
    shaded,
    bokeh
};

enum class Blend { normal, add, screen, multiply };

constexpr bool is_textured(Shape shape) {
    return shape == Shape::bubble || shape == Shape::sprite;
}

// Small things that are worked out pixel by pixel, each from a seed of its own.
constexpr bool is_particle(Shape shape) {
    return shape == Shape::flake || shape == Shape::crystal || shape == Shape::air;
}

constexpr bool has_own_figure(Shape shape) {
    return is_particle(shape) || shape == Shape::bokeh;
}

// A primitive's light is its brush's tint times its level; this level gives the tint itself.
inline constexpr float full_level = 16384;
inline constexpr float max_level = 64000;  // Leaves room in 16 bits for rounding.

// For discs and glows on their way to a lens.
inline constexpr float max_hdr_level = 256 * full_level;

// Below these radii a shape would shimmer as it moves, so effects dim it instead of shrinking it.
inline constexpr float min_dot_radius = 1;
inline constexpr float min_disc_streak_radius = 0.5F;

// A disc's light ends where distance^2 = radius * (radius + this).
inline constexpr float disc_edge = 1;
// A streak of discs ends this far outside its radius.
inline constexpr float disc_streak_edge = 0.5F;
// A glow's core falls to a quarter at this many radii, and its light ends at least this far out.
inline constexpr float glow_core = 1.4F;
inline constexpr float min_glow_reach = 3.2F;

inline LinearRgba16 to_tint(const LinearRgb& light) {
    return to_light(light, 65536 / full_level);
}

// A picture at many sizes, largest first, each with a clear border of one texel.
struct Texture {
    struct Level {
        Size size;
        std::vector<LinearRgba16> texels;
        // If set, the texels are not light but premultiplied sRGB, with level 255 at `white_light`.
        // They are filtered and composited in sRGB, as a browser does and a picture's author saw.
        bool is_srgb = false;

        [[nodiscard]] ptrdiff_t stride() const { return size.width + 2; }
        [[nodiscard]] LinearRgba16* row(int y) { return texels.data() + (y + 1) * stride() + 1; }
        [[nodiscard]] const LinearRgba16* row(int y) const {
            return texels.data() + (y + 1) * stride() + 1;
        }
        // Spare texels at the end let a vector load read past the last.
        static Level clear(Size size, bool is_srgb = false) {
            return {size,
                    std::vector<LinearRgba16>(Size{size.width + 2, size.height + 2}.area() + 4),
                    is_srgb};
        }
    };

    std::vector<Level> levels;
};

// A picture of palette indices. The rasteriser caches them until `revision` changes.
class IndexField {
public:
    virtual ~IndexField() = default;
    // May write up to `field_padding` more than the picture's width.
    virtual void fill_row(int y, uint16_t* indices) const = 0;

    int revision = 0;
};
inline constexpr int field_padding = 16;

// A picture, stretched over a rectangle. Its layer's jobs may still be painting it when
// it is planned.
struct TexturedQuad {
    const Texture::Level* picture = nullptr;
    float left = 0;
    float top = 0;
    float width = 0;
    float height = 0;
    double opacity = 1;
};

// A run of pixels of one row, as premultiplied light. `white_light` is white, and `opaque` covers.
// No value may be negative, but light may be far above white.
struct alignas(64) ShadedSpan {
    static constexpr int length = 256;

    float red[length];
    float green[length];
    float blue[length];
    float coverage[length];
};

// Works out every pixel of a layer as it is drawn. Any thread may call it, after the layer's jobs.
class PixelShader {
public:
    virtual ~PixelShader() = default;
    // Fills `count` pixels from (`left`, `y`); the rest of the span is not shown. `left` is a
    // multiple of the span's length. It may instead return false, if they are all clear.
    virtual bool shade(int left, int y, int count, ShadedSpan& span) const = 0;
    // Whether its coverage clears what is behind it, alpha too, instead of covering it.
    [[nodiscard]] virtual bool erases() const { return false; }
};

// What the figures of a brush's dots depend on, besides their seeds. A particle is blurred by as
// much as its reach exceeds its radius.
struct FigureStyle {
    // The vanishing point, and the inverse of half the picture's diagonal.
    float centre_x = 0;
    float centre_y = 0;
    float per_corner = 0;
    // In turns. Each particle follows one of each four.
    std::array<float, 4> spin_phases = {};
    std::array<float, 4> wobble_phases = {};
    // The flaws of bokeh, from 0 to 1.
    float texture = 0;
    float cat_eye = 0;
};

// What a run of primitives has in common.
struct Brush {
    Shape shape = Shape::disc;
    float halo = 0;                            // Glows: 0 is a tight star, 1 all haze.
    int block = 1;                             // Pixels: the side of one, in pixels of the picture.
    std::array<LinearRgba16, 256> tints = {};  // Made by `to_tint`.
    const Texture* texture = nullptr;          // Bubbles and sprites: the first of one or more.
    const IndexField* field = nullptr;         // A field is its brush's only primitive.
    std::span<const LinearRgba16> palette = {};
    TexturedQuad quad = {};               // So is a quad,
    const PixelShader* shader = nullptr;  // and a shader.
    // Before a lens, this multiplies the light of a brush that is drawn in 16 bits.
    float gain = 1;
    // Bokeh: a dot is this shape, whose soft edge is centred on its radius and ends at its reach.
    Aperture aperture = {};
    FigureStyle figure = {};
    Blend blend = Blend::normal;
    size_t layer = 0;

    // Otherwise sprites, fields and quads only add their light.
    [[nodiscard]] bool covers() const { return blend != Blend::add; }
    [[nodiscard]] bool is_srgb() const {
        if (shape == Shape::quad) return quad.picture->is_srgb;
        return is_textured(shape) && texture->levels.front().is_srgb;
    }
    // Whether it is drawn into a band of its own, which is then blended in.
    [[nodiscard]] bool is_apart() const {
        return blend == Blend::screen || blend == Blend::multiply || is_srgb();
    }
    // Whether it can be drawn at full range.
    [[nodiscard]] bool is_hdr() const {
        return !is_apart() && (shape == Shape::disc || shape == Shape::glow ||
                               has_own_figure(shape) || shape == Shape::shaded);
    }
    // Whether the next brush is drawn into that same band.
    [[nodiscard]] bool shares_band_with(const Brush& next) const {
        return layer == next.layer && is_srgb() == next.is_srgb();
    }
};

// Inside the picture, in units of the brush's block.
struct Point {
    uint16_t x;
    uint16_t y;
    uint16_t level;
    uint16_t tint;
};

struct Spot {
    float x;
    float y;
    float radius;
    float reach;  // No light falls farther from the centre.
    float level;
};

struct Dot {
    Spot spot;
    uint32_t tint;  // If its shape `has_own_figure`, the bits above the lowest 8 are its seed.
};

constexpr uint32_t seeded_tint(uint32_t tint, uint32_t seed) {
    return tint | seed << 8;
}
constexpr uint32_t tint_of(const Dot& dot) {
    return dot.tint & 255;
}
constexpr uint32_t seed_of(const Dot& dot) {
    return dot.tint >> 8;
}

// A spot swept along a line, with the square root of its level changing evenly. An end is round,
// unless it is a joint: there it fades out as the next streak of the path fades in.
struct Streak {
    Spot head;
    Spot tail;
    uint16_t tint;
    bool head_is_joint;
    bool tail_is_joint;
};

// A streak that reaches no farther than this is too thin to show round ends, and has square ones
// of the same area.
inline constexpr float thin_reach = 2;

// How far a joint fades on each side of its spot.
inline float joint_overlap(const Spot& spot) {
    return spot.reach <= thin_reach ? 0.5F : std::min(0.4F * spot.reach, 1.8F * spot.radius);
}

// All of a streak's light lies in the rectangle that is this much wider and longer on each side.
inline float reach_of(const Streak& streak) {
    return std::max(streak.head.reach, streak.tail.reach);
}

// The brush's texture, with its longer side twice the radius. Nearer sprites are drawn later.
struct Sprite {
    float x;
    float y;
    float radius;
    float depth;
    uint16_t level;
    uint16_t coverage;  // Up to `opaque`.
    uint16_t tint;
    uint16_t texture = 0;  // How far past the brush's first.
    float turns = 0;       // Clockwise.
};

// Smaller sprites fade instead of shrinking.
inline constexpr float min_sprite_radius = 2;

// Filtering spreads a sprite by up to half a texel, and a magnified texel is wider than a pixel.
inline float reach_of(const Sprite& sprite, const Texture& texture) {
    const Size largest = texture.levels.front().size;
    const float to_corner = sprite.turns == 0 ? 1 : std::numbers::sqrt2_v<float>;
    return to_corner *
           (sprite.radius + std::max(1.0F, sprite.radius / static_cast<float>(std::max(
                                                               largest.width, largest.height))));
}

// Takes primitives in any order, each run with the index of its brush.
class PrimitiveSink {
public:
    virtual ~PrimitiveSink() = default;
    virtual void add(size_t brush, std::span<const Point> points) = 0;
    virtual void add(size_t brush, std::span<const Dot> dots) = 0;
    virtual void add(size_t brush, std::span<const Streak> streaks) = 0;
    virtual void add(size_t brush, std::span<const Sprite> sprites) = 0;
};

}  // namespace starwheel
