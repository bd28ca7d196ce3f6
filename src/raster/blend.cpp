// The blends that need a whole layer at once: screen, multiply, and any blend of sRGB pictures.
#include <algorithm>

#include "raster/draw.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/blend.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/cell-inl.h"
#include "raster/srgb-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// One channel of each pixel, in all four.
template <uint8_t c>
HWY_INLINE Words spread(Words light) {
    constexpr uint8_t a = 2 * c;
    constexpr uint8_t b = a + 1;
    alignas(16) static constexpr uint8_t order[16] = {
        a, b, a, b, a, b, a, b, a + 8, b + 8, a + 8, b + 8, a + 8, b + 8, a + 8, b + 8};
    return hn::BitCast(u16,
                       hn::TableLookupBytes(hn::BitCast(u8, light), hn::LoadDup128(u8, order)));
}

HWY_INLINE Words with_coverage(Words color, Words coverage) {
    const Words lane = every_pixel({.coverage = 0xffff});
    return hn::OrAnd(hn::AndNot(lane, color), lane, coverage);
}

// It only adds light, so it hides nothing of the footage behind.
HWY_INLINE Words screen(Words under, Words over) {
    const Words light =
        hn::AndNot(every_pixel({.coverage = 0xffff}), hn::Min(over, hn::Set(u16, white_light)));
    return hn::SaturatedAdd(under, hn::Sub(light, hn::MulHigh(light, times_four(under))));
}

// It takes from each channel what the layer lacks of white, and from the footage what it lacks of
// green, which is most of its brightness.
HWY_INLINE Words multiply(Words under, Words over) {
    const Words light = hn::Min(over, hn::Set(u16, white_light));
    const Words alpha = hn::Max(hn::Max(spread<0>(light), spread<1>(light)),
                                hn::Max(spread<2>(light), spread<3>(light)));
    const Words taken = hn::Sub(alpha, light);
    const Words coverage_lane = every_pixel({.coverage = 0xffff});
    const Words hidden = hn::And(spread<1>(taken), coverage_lane);
    const Words share = times_four(hn::Or(hn::AndNot(coverage_lane, taken), hidden));
    return hn::SaturatedAdd(hn::Sub(under, hn::MulHigh(under, share)), hidden);
}

template <auto mix>
HWY_INLINE WordPair both(WordPair under, WordPair over) {
    return {mix(under.first, over.first), mix(under.second, over.second)};
}

// The band as an export with alpha would hold it: premultiplied sRGB, where added light has the
// alpha of its brightest channel.
HWY_INLINE WordPair as_shown(WordPair light) {
    const auto with_alpha = [](Words color, Words own) HWY_ATTR {
        const Words brightest =
            hn::Max(hn::Max(spread<0>(color), spread<1>(color)), spread<2>(color));
        return with_coverage(color, hn::Max(brightest, own));
    };
    const WordPair color = srgb_from_light(light);
    return {with_alpha(color.first, light.first), with_alpha(color.second, light.second)};
}

HWY_INLINE WordPair to_band(WordPair srgb) {
    const WordPair light = light_from_srgb(srgb);
    return {with_coverage(light.first, srgb.first), with_coverage(light.second, srgb.second)};
}

// Lays sRGB `color`, premultiplied by `alpha`, over light. Where it is clear, the light is kept
// exactly, even above white.
HWY_INLINE WordPair composite_srgb(WordPair under, WordPair color, WordPair alpha) {
    const auto over = [](Words below, Words above, Words share) HWY_ATTR {
        return hn::SaturatedAdd(hn::Sub(below, hn::MulHigh(below, times_four(share))), above);
    };
    const auto unless_clear = [](Words share, Words kept, Words mixed) HWY_ATTR {
        // Filtering leaves a few units of alpha just outside a picture.
        const auto is_clear = hn::Eq(hn::ShiftRight<3>(share), hn::Zero(u16));
        return hn::IfThenElse(is_clear, kept, mixed);
    };
    const WordPair shown = as_shown(under);
    const WordPair mixed = to_band({over(shown.first, color.first, alpha.first),
                                    over(shown.second, color.second, alpha.second)});
    return {unless_clear(alpha.first, under.first, mixed.first),
            unless_clear(alpha.second, under.second, mixed.second)};
}

HWY_INLINE WordPair alpha_of(WordPair pixels) {
    return {spread<3>(pixels.first), spread<3>(pixels.second)};
}

HWY_INLINE WordPair normal_srgb(WordPair under, WordPair over) {
    return composite_srgb(under, over, alpha_of(over));
}

// A picture adds the light that it shows over black.
HWY_INLINE WordPair add_srgb(WordPair under, WordPair over) {
    const WordPair light = to_band(over);
    return {hn::SaturatedAdd(under.first, light.first),
            hn::SaturatedAdd(under.second, light.second)};
}

HWY_INLINE Words unpremultiplied(Words color, Words alpha) {
    const Bits low_word = hn::Set(u32, 0xffff);
    const Floats gain = hn::Div(
        splat(opaque), hn::Max(to_floats(hn::And(hn::BitCast(u32, alpha), low_word)), splat(1)));
    const auto scaled = [&](Bits words) HWY_ATTR {
        const Floats level = hn::Min(hn::Mul(to_floats(words), gain), splat(white_light));
        return hn::And(rounded_low_bits(level), low_word);
    };
    const Bits pairs = hn::BitCast(u32, color);
    return hn::BitCast(u16, hn::Or(scaled(hn::And(pairs, low_word)),
                                   hn::ShiftLeft<16>(scaled(hn::ShiftRight<16>(pairs)))));
}

// As in CSS, the picture is blended as if it were solid, and its alpha fades the result in.
template <auto mix>
HWY_INLINE WordPair blend_srgb(WordPair under, WordPair over) {
    const WordPair alpha = alpha_of(over);
    const WordPair solid = as_shown(both<mix>(under, to_band(both<unpremultiplied>(over, alpha))));
    return composite_srgb(under,
                          {hn::MulHigh(solid.first, times_four(alpha.first)),
                           hn::MulHigh(solid.second, times_four(alpha.second))},
                          alpha);
}

// Blends two rows. Darkness changes nothing, so pixels that overlapping cells share are blended
// only once.
template <auto mix>
HWY_INLINE void blend_rows(RowPair layer, RowPair band, int left, int right) {
    for (int x = left; x < right; x += stamp_width) {
        const auto load = [x](RowPair rows) HWY_ATTR {
            return WordPair{hn::LoadU(u16, channels(rows.start + x)),
                            hn::LoadU(u16, channels(rows.start + rows.stride + x))};
        };
        const auto store = [x](WordPair pixels, RowPair rows) HWY_ATTR {
            hn::StoreU(pixels.first, u16, channels(rows.start + x));
            hn::StoreU(pixels.second, u16, channels(rows.start + rows.stride + x));
        };
        const WordPair over = load(layer);
        if (hn::AllTrue(u16, hn::Eq(hn::Or(over.first, over.second), hn::Zero(u16)))) continue;
        store(mix(load(band), over), band);
        store({hn::Zero(u16), hn::Zero(u16)}, layer);
    }
}

template <auto mix>
void blend_with(Band& layer, Band& band) {
    if (layer.damage().extent == Damage::Extent::whole) {
        band.give_up_marking();
        for (int y = 0; y < band.rows(); y += cell_height)
            blend_rows<mix>({layer, y}, {band, y}, 0, band.width());
        return;
    }
    const std::span<const Mark> marks = layer.damage().marks();
    for (const Mark cell : marks)
        blend_rows<mix>({layer, cell.y}, {band, cell.y}, cell.x, cell.x + cell_width);
    if (Mark* const room = band.begin_marks(marks.size()))
        band.end_marks(std::copy(marks.begin(), marks.end(), room));
}

struct HdrTarget {
    HdrBand& band;
    bool has_alpha;
    bool is_covered;  // Whether the layer hides the light above white.
};

template <auto mix>
void blend_with(Band& layer, const HdrTarget target) {
    int32_t* const origin = target.band.at(0, 0);
    const ptrdiff_t plane_stride = target.band.plane_stride();
    take_lit_vectors(layer, [=](LinearRgba16* over, int x, int y) HWY_ATTR {
        int32_t* const place = origin + y * plane_stride * HdrBand::planes + x;
        const Floats hidden = target.is_covered ? load_planar(over).coverage : hn::Zero(f32);
        const Floats shown = clamp_unit(hn::NegMulAdd(hidden, splat(1.0F / opaque), splat(1)));
        const auto up_to_white = [&](int plane) HWY_ATTR {
            int32_t* const channel = place + plane * plane_stride;
            const Floats light = hn::ConvertTo(f32, hn::Load(i32, channel));
            const Floats taken = hn::Min(light, splat(white_light));
            hn::Store(to_hdr(hn::Mul(hn::Sub(light, taken), shown)), i32, channel);
            return taken;
        };
        alignas(64) LinearRgba16 pixels[lanes];
        store_planar({up_to_white(0), up_to_white(1), up_to_white(2),
                      target.has_alpha ? up_to_white(3) : hn::Zero(f32)},
                     pixels);
        const auto load = [](LinearRgba16* first) HWY_ATTR {
            return WordPair{hn::Load(u16, channels(first)),
                            hn::Load(u16, channels(first + pixels_per_vector))};
        };
        const WordPair mixed = mix(load(pixels), load(over));
        hn::Store(mixed.first, u16, channels(pixels));
        hn::Store(mixed.second, u16, channels(pixels + pixels_per_vector));
        composite(load_planar(pixels), false, target.has_alpha, place, plane_stride);
    });
}

template <class Target>
HWY_INLINE void blend_layer(const Brush& brush, Band& layer, Target& target) {
    if (!brush.is_srgb()) {
        if (brush.blend == Blend::screen) return blend_with<both<screen>>(layer, target);
        return blend_with<both<multiply>>(layer, target);
    }
    switch (brush.blend) {
        case Blend::normal:
            return blend_with<normal_srgb>(layer, target);
        case Blend::add:
            return blend_with<add_srgb>(layer, target);
        case Blend::screen:
            return blend_with<blend_srgb<screen>>(layer, target);
        case Blend::multiply:
            return blend_with<blend_srgb<multiply>>(layer, target);
    }
}

}  // namespace

void blend_16(const Brush& brush, Band& layer, Band& band) {
    blend_layer(brush, layer, band);
}

void blend_hdr(const Brush& brush, Band& layer, bool has_alpha, HdrBand& band) {
    const HdrTarget target{band, has_alpha, brush.covers() && brush.blend != Blend::screen};
    blend_layer(brush, layer, target);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(blend_16);
HWY_EXPORT(blend_hdr);

void blend_band(const Brush& brush, Band& layer, Band& band) {
    HWY_DYNAMIC_DISPATCH(blend_16)(brush, layer, band);
}

void blend_band(const Brush& brush, Band& layer, bool has_alpha, HdrBand& band) {
    HWY_DYNAMIC_DISPATCH(blend_hdr)(brush, layer, has_alpha, band);
}
}  // namespace starwheel
#endif
