// The primitives that cover what is behind them: sprites, fields and textured quads.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "raster/draw.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/covering.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "base/blocks-inl.h"
#include "raster/cell-inl.h"
#include "raster/srgb-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// Sprites are drawn in strips this wide, so that their working rows stay small.
constexpr int strip_width = 128;

// The largest level whose texels are no smaller than pixels, so that none is skipped.
const Texture::Level& level_for(const Texture& texture, float diameter) {
    return *std::partition_point(
        texture.levels.begin(), texture.levels.end() - 1, [&](const Texture::Level& level) {
            return static_cast<float>(std::max(level.size.width, level.size.height)) > diameter;
        });
}

// Where pixels fall among the texels along one axis.
struct Mapping {
    Mapping(float centre, float extent, int texel_count)
        : step(static_cast<float>(texel_count) / extent),
          edge(centre - extent / 2 - 0.5F / step),
          first(first_pixel_after(edge)),
          end(first_pixel_after(edge + extent + 1 / step)),
          limit(static_cast<float>(texel_count) + 0.9999F) {}

    // In texels from the centre of the border's, with 15 fractional bits.
    [[nodiscard]] int at(int pixel) const {
        return static_cast<int>(
            32768 * std::clamp((static_cast<float>(pixel) + 0.5F - edge) * step, 0.0F, limit));
    }

    float step;
    float edge;
    int first;
    int end;
    float limit;
};

HWY_INLINE Shorts load_lights(const LinearRgba16* lights) {
    return hn::LoadU(i16, reinterpret_cast<const int16_t*>(lights));
}

HWY_INLINE Shorts between(Shorts from, Shorts to, Shorts share) {
    return hn::Add(from, hn::MulFixedPoint15(hn::Sub(to, from), share));
}

// The columns of one strip, and a row of texels resampled to them.
struct Columns {
    HWY_INLINE Columns(const Mapping& across, int left, int width) : count(width) {
        for (int i = 0; i < (width + stamp_width - 1) / stamp_width * stamp_width; ++i) {
            // Spare columns read the border alone.
            const int at =
                i < width ? across.at(left + i) : (static_cast<int>(across.limit) + 1) << 15;
            texel[i] = at >> 15;
            const uint64_t fourfold = static_cast<uint64_t>(at & 0x7fff) * 0x0001000100010001;
            std::memcpy(&share[ptrdiff_t{4} * i], &fourfold, sizeof fourfold);
        }
    }

    // Each load fetches a texel and its right neighbour.
    [[nodiscard]] HWY_INLINE auto pairs(const LinearRgba16* row, int i) const {
        const hn::Full128<uint64_t> pair;
        return from_blocks(u64, [&](size_t block) HWY_ATTR {
            const LinearRgba16* const first = row + texel[static_cast<size_t>(i) + 2 * block];
            return hn::BitCast(
                pair, hn::LoadU(hn::Full128<uint16_t>(), reinterpret_cast<const uint16_t*>(first)));
        });
    }

    HWY_INLINE void resample(const LinearRgba16* row, LinearRgba16* out) const {
        for (int i = 0; i < count; i += stamp_width) {
            const auto even = pairs(row, i);
            const auto odd = pairs(row, i + 1);
            hn::StoreU(between(hn::BitCast(i16, hn::InterleaveLower(u64, even, odd)),
                               hn::BitCast(i16, hn::InterleaveUpper(u64, even, odd)),
                               hn::LoadU(i16, &share[ptrdiff_t{4} * i])),
                       i16, reinterpret_cast<int16_t*>(out + i));
        }
    }

    int count;
    int texel[strip_width];
    int16_t share[4 * strip_width];
};

// `put` takes a vector of texels and its place.
template <class Put>
void draw_strip(const Texture::Level& level, const Columns& columns, const Mapping& down, int left,
                const Put put, Band& band) {
    alignas(64) int16_t storage[2][4 * strip_width];
    auto* upper = reinterpret_cast<LinearRgba16*>(storage[0]);
    auto* lower = reinterpret_cast<LinearRgba16*>(storage[1]);
    int loaded = -2;
    const int bottom = std::min(down.end - band.top(), band.rows());
    for (int y = std::max(down.first - band.top(), 0); y < bottom; ++y) {
        const int at = down.at(band.top() + y);
        const int row = at >> 15;
        if (row != loaded) {
            const LinearRgba16* const texels = level.texels.data() + row * level.stride();
            std::swap(upper, lower);
            if (row != loaded + 1) columns.resample(texels, upper);
            columns.resample(texels + level.stride(), lower);
            loaded = row;
        }
        const Shorts share = hn::Set(i16, static_cast<int16_t>(at & 0x7fff));
        LinearRgba16* const out = band.at(left, y);
        for (int i = 0, count = columns.count; i < count; i += stamp_width) {
            const Words texel =
                hn::BitCast(u16, between(load_lights(upper + i), load_lights(lower + i), share));
            put(texel, out + i);
        }
    }
}

template <class Put>
void draw_quad_with(const TexturedQuad& quad, const Put put, Band& band) {
    const Texture::Level& level = *quad.picture;
    const Mapping across(quad.left + quad.width / 2, quad.width, level.size.width);
    const Mapping down(quad.top + quad.height / 2, quad.height, level.size.height);
    // Texels that are pixels need no filter, and come out exact.
    const bool is_exact = across.step == 1 && down.step == 1 &&
                          quad.left == std::floor(quad.left) && quad.top == std::floor(quad.top);
    const auto x = static_cast<int>(quad.left);
    const int y = static_cast<int>(quad.top) - band.top();
    const int left = std::max(is_exact ? x : across.first, 0);
    const int right = std::min(is_exact ? x + level.size.width : across.end, band.width());
    const int top = std::max(is_exact ? y : down.first - band.top(), 0);
    const int bottom =
        std::min(is_exact ? y + level.size.height : down.end - band.top(), band.rows());
    if (left >= right || top >= bottom) return;
    for (int row = top; is_exact && row < bottom; ++row) {
        const LinearRgba16* const texels = level.row(row - y) + (left - x);
        LinearRgba16* const out = band.at(left, row);
        int i = 0;
        for (; i + stamp_width <= right - left; i += stamp_width)
            put(hn::BitCast(u16, load_lights(texels + i)), out + i);
        const auto rest = hn::FirstN(u16, 4 * static_cast<size_t>(right - left - i));
        put(hn::IfThenElseZero(rest, hn::BitCast(u16, load_lights(texels + i))), out + i);
    }
    for (int from = left; !is_exact && from < right; from += strip_width)
        draw_strip(level, Columns(across, from, std::min(strip_width, right - from)), down, from,
                   put, band);
    band.mark_box(left, right, top, bottom);
}

template <class Put>
HWY_INLINE void draw_upright(const Texture::Level& level, const Mapping& across,
                             const Mapping& down, const Put put, Band& band) {
    const int left = std::max(across.first, 0);
    const int right = std::min(across.end, band.width());
    const int top = std::max(down.first - band.top(), 0);
    const int bottom = std::min(down.end - band.top(), band.rows());
    if (left >= right || top >= bottom) return;
    for (int x = left; x < right; x += strip_width)
        draw_strip(level, Columns(across, x, std::min(strip_width, right - x)), down, x, put, band);
    band.mark_box(left, right, top, bottom);
}

// One axis of a turned texture, in texels from the centre of the border's.
struct TurnedAxis {
    // Narrows a row's span of offsets from the sprite's middle to where this axis is on the
    // texture.
    void clip(float dy, float& from, float& to) const {
        const float per_step = 1 / (std::abs(per_x) < 1e-6F ? 1e-6F : per_x);
        const float centre = -dy * per_y * per_step;
        const float half = std::abs(middle * per_step);
        from = std::max(from, centre - half);
        to = std::min(to, centre + half);
    }
    // With 15 fractional bits.
    [[nodiscard]] HWY_INLINE Ints at(Floats dx, float dy) const {
        const Floats place = hn::Add(hn::Mul(dx, splat(per_x)), splat(middle + dy * per_y));
        return rounded_down(
            hn::Mul(hn::Clamp(place, hn::Zero(f32), splat(2 * middle - 0.001F)), splat(32768)));
    }

    float middle;
    float per_x;
    float per_y;
};

// `u` and `v` are from `TurnedAxis::at`.
HWY_INLINE void sample_texel(const Texture::Level& level, int u, int v, LinearRgba16& out) {
    const hn::Full128<int16_t> pair;
    const hn::Full64<int16_t> one;
    const auto* const upper = reinterpret_cast<const int16_t*>(
        level.texels.data() + (v >> 15) * level.stride() + (u >> 15));
    const auto mix = [](auto tag, auto from, auto to, int place) HWY_ATTR {
        return hn::Add(from,
                       hn::MulFixedPoint15(hn::Sub(to, from),
                                           hn::Set(tag, static_cast<int16_t>(place & 0x7fff))));
    };
    const auto both =
        mix(pair, hn::LoadU(pair, upper), hn::LoadU(pair, upper + 4 * level.stride()), v);
    hn::StoreU(mix(one, hn::LowerHalf(one, both), hn::UpperHalf(one, both), u), one,
               reinterpret_cast<int16_t*>(&out));
}

template <class Put>
void draw_turned(const Texture::Level& level, const Sprite& sprite, std::array<float, 2> extent,
                 float reach, const Put put, Band& band) {
    const float angle = 2 * std::numbers::pi_v<float> * sprite.turns;
    const auto axis = [](int texels, float length, float x, float y) {
        const float step = static_cast<float>(texels) / length;
        return TurnedAxis{static_cast<float>(texels + 1) / 2, x * step, y * step};
    };
    const TurnedAxis across = axis(level.size.width, extent[0], std::cos(angle), std::sin(angle));
    const TurnedAxis down = axis(level.size.height, extent[1], -std::sin(angle), std::cos(angle));
    const int top = std::max(first_pixel_after(sprite.y - reach) - band.top(), 0);
    const int bottom = std::min(first_pixel_after(sprite.y + reach) - band.top(), band.rows());
    int least_x = band.width();
    int most_x = 0;
    for (int y = top; y < bottom; ++y) {
        const float dy = static_cast<float>(band.top() + y) + 0.5F - sprite.y;
        float from = -reach;
        float to = reach;
        across.clip(dy, from, to);
        down.clip(dy, from, to);
        if (from >= to) continue;
        const int left = std::max(first_pixel_after(sprite.x + from), 0);
        const int right = std::min(first_pixel_after(sprite.x + to), band.width());
        for (int x = left; x < right; x += row_step) {
            const Floats dx = hn::Sub(hn::Iota(f32, static_cast<float>(x) + 0.5F), splat(sprite.x));
            alignas(64) int32_t us[lanes];
            alignas(64) int32_t vs[lanes];
            hn::Store(across.at(dx, dy), i32, us);
            hn::Store(down.at(dx, dy), i32, vs);
            LinearRgba16 texels[lanes];
            for (int i = 0; i < std::min(row_step, right - x); ++i)
                sample_texel(level, us[i], vs[i], texels[i]);
            for (int i = 0; i < row_step; i += stamp_width)
                put(hn::LoadU(u16, channels(texels + i)), band.at(x + i, y));
        }
        least_x = std::min(least_x, left);
        most_x = std::max(most_x, right);
    }
    if (least_x < most_x) band.mark_box(least_x, most_x, top, bottom);
}

// What a sprite's sRGB texels are multiplied by, so that a solid white one shows the sprite's
// light. That light includes the sprite's coverage, which is taken out and applied in sRGB.
HWY_INLINE Words srgb_tint(Words tint, const Sprite& sprite) {
    const float coverage = std::max<float>(sprite.coverage, 1);
    const float solid = static_cast<float>(sprite.level) * (opaque / coverage);
    const float level = std::min(solid + 0.5F, full_level);
    const Words light = hn::MulHigh(tint, hn::Set(u16, static_cast<uint16_t>(level)));
    // The tone curve ends at white. Beyond it, levels grow as about the square root of light.
    const float gain = coverage * std::sqrt(std::max(solid / full_level, 1.0F));
    return hn::MulHigh(times_four(srgb_from_light({light, light}).first),
                       hn::Set(u16, static_cast<uint16_t>(std::min(gain + 1, max_level))));
}

// Single loads are quicker than a gather.
HWY_INLINE Words looked_up(const LinearRgba16* palette, const uint16_t* indices) {
    const auto load = [&](size_t i) HWY_ATTR {
        return hn::LoadU(hn::Full64<uint16_t>(), &palette[indices[i]].red);
    };
    return from_blocks(u16, [&](size_t block) HWY_ATTR {
        return hn::Combine(hn::Full128<uint16_t>(), load(2 * block + 1), load(2 * block));
    });
}

}  // namespace

void draw_quad(const Brush& brush, Band& band) {
    if (brush.quad.opacity == 1 && brush.covers())
        return draw_quad_with(
            brush.quad, [](Words texel, LinearRgba16* place) HWY_ATTR { cover(texel, place); },
            band);
    const auto level = static_cast<uint16_t>(std::lround(brush.quad.opacity * opaque));
    const Words gain = every_pixel({level, level, level, brush.covers() ? level : uint16_t{}});
    draw_quad_with(
        brush.quad,
        [gain](Words texel, LinearRgba16* place)
            HWY_ATTR { cover(hn::MulHigh(times_four(texel), gain), place); },
        band);
}

QuadEffect quad_effect(const Brush& brush, int top, int rows) {
    const TexturedQuad& quad = brush.quad;
    const Texture::Level& level = *quad.picture;
    const Mapping down(quad.top + quad.height / 2, quad.height, level.size.height);
    if (down.first >= top + rows || down.end <= top) return QuadEffect::none;
    const LinearRgba16* const first = level.texels.data() + (down.at(top) >> 15) * level.stride();
    const LinearRgba16* const end =
        level.texels.data() + ((down.at(top + rows - 1) >> 15) + 2) * level.stride();
    const bool is_dark =
        (first->red | first->green | first->blue) == 0 && (first->coverage == 0 || !brush.covers());
    // Only a quad that fills the picture has a border that is not clear.
    const bool clips = brush.blend == Blend::multiply && quad.opacity == 1 &&
                       *first == LinearRgba16{white_light, white_light, white_light, opaque};
    if ((!is_dark && !clips) ||
        std::memcmp(first, first + 1, static_cast<size_t>(end - first - 1) * sizeof *first) != 0)
        return QuadEffect::other;
    return is_dark ? QuadEffect::none : QuadEffect::clips_at_white;
}

void draw_sprites(const Brush& brush, std::span<const Sprite> sprites, Band& band) {
    for (const Sprite& sprite : sprites) {
        const Texture& texture = brush.texture[sprite.texture];
        const Size shape = texture.levels.front().size;
        const auto longer = static_cast<float>(std::max(shape.width, shape.height));
        const float diameter = 2 * sprite.radius;
        const Texture::Level& level = level_for(texture, diameter);
        const float width = diameter * static_cast<float>(shape.width) / longer;
        const float height = diameter * static_cast<float>(shape.height) / longer;

        const Words tint = every_pixel(brush.tints[sprite.tint]);
        const Words color =
            level.is_srgb ? srgb_tint(tint, sprite) : hn::MulHigh(tint, hn::Set(u16, sprite.level));
        const Words gain =
            hn::Or(color, every_pixel({.coverage = brush.covers() ? sprite.coverage : uint16_t{}}));
        const auto put = [gain](Words texel, LinearRgba16* place)
                             HWY_ATTR { cover(hn::MulHigh(times_four(texel), gain), place); };
        if (sprite.turns == 0) {
            draw_upright(level, {sprite.x, width, level.size.width},
                         {sprite.y, height, level.size.height}, put, band);
        } else {
            draw_turned(level, sprite, {width, height}, reach_of(sprite, texture), put, band);
        }
    }
}

void draw_field(const Brush& brush, std::span<const uint16_t> indices, Band& band) {
    band.give_up_marking();
    const LinearRgba16* const palette = brush.palette.data();
    const int width = band.width();
    const bool hides_all = brush.covers() && palette->coverage == opaque;
    for (int y = 0; y < band.rows(); ++y) {
        const uint16_t* const row = &indices[Size{width + field_padding, band.top() + y}.area()];
        LinearRgba16* const out = band.at(0, y);
        // A row's padding holds no indices.
        const int whole = width / stamp_width * stamp_width;
        uint16_t rest[stamp_width] = {};
        std::copy(row + whole, row + width, rest);
        const auto draw = [&](const auto& put) HWY_ATTR {
            for (int x = 0; x < whole; x += stamp_width) put(looked_up(palette, row + x), out + x);
            put(looked_up(palette, rest), out + whole);
        };
        if (hides_all) {
            draw([](Words light, LinearRgba16* place)
                     HWY_ATTR { hn::StoreU(light, u16, channels(place)); });
        } else if (brush.covers()) {
            draw([](Words light, LinearRgba16* place) HWY_ATTR { cover(light, place); });
        } else {
            const Words coverage = every_pixel({.coverage = 0xffff});
            draw([&](Words light, LinearRgba16* place)
                     HWY_ATTR { add_light(hn::AndNot(coverage, light), place); });
        }
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(draw_sprites);
HWY_EXPORT(draw_field);
HWY_EXPORT(draw_quad);
HWY_EXPORT(quad_effect);

QuadEffect quad_effect(const Brush& brush, int top, int rows) {
    return HWY_DYNAMIC_DISPATCH(quad_effect)(brush, top, rows);
}

void draw_quad(const Brush& brush, Band& band) {
    HWY_DYNAMIC_DISPATCH(draw_quad)(brush, band);
}

void draw_sprites(const Brush& brush, std::span<const Sprite> sprites, Band& band) {
    HWY_DYNAMIC_DISPATCH(draw_sprites)(brush, sprites, band);
}

void draw_field(const Brush& brush, std::span<const uint16_t> indices, Band& band) {
    HWY_DYNAMIC_DISPATCH(draw_field)(brush, indices, band);
}
}  // namespace starwheel
#endif
