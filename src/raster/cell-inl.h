// Adding light to a band one cell at a time, which every smooth shape is made of.
#if defined(STARWHEEL_RASTER_CELL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_CELL_INL_H
#undef STARWHEEL_RASTER_CELL_INL_H
#else
#define STARWHEEL_RASTER_CELL_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "base/primitives.h"
#include "base/simd-inl.h"
#include "raster/interleaved-inl.h"
#include "raster/low_res_band.h"
#include "raster/planar-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// A vector of floats covers two rows of this many pixels: half a cell, a cell or two. Each 128-bit
// block holds a 2x2 square, so that one byte shuffle spreads it over the channels of a row.
inline constexpr int stamp_width = static_cast<int>(lanes) / cell_height;
// Shapes are drawn in groups of whole cells and whole stamps.
inline constexpr int group_width = std::max(stamp_width, cell_width);
inline constexpr int stamps_per_group = group_width / stamp_width;
inline constexpr int cells_per_group = group_width / cell_width;
static_assert(group_width <= Band::margin);

// The centres of a stamp's pixels, from its top left corner.
HWY_INLINE Floats stamp_xs() {
    alignas(64) static constexpr float xs[16] = {0.5F, 1.5F, 0.5F, 1.5F, 2.5F, 3.5F, 2.5F, 3.5F,
                                                 4.5F, 5.5F, 4.5F, 5.5F, 6.5F, 7.5F, 6.5F, 7.5F};
    return hn::Load(f32, xs);
}
HWY_INLINE Floats stamp_ys() {
    alignas(16) static constexpr float ys[4] = {0.5F, 0.5F, 1.5F, 1.5F};
    return hn::LoadDup128(f32, ys);
}

// A stamp's levels are the product of these two, which lies between 0 and `most_level_in` the band.
struct Shade {
    Floats coverage;  // 0 where there is no light.
    Floats level;
};

HWY_INLINE void stamp(Shade shade, Words tint, LinearRgba16* top_left, ptrdiff_t stride) {
    alignas(16) static constexpr uint8_t rows[cell_height][16] = {
        {0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5},
        {8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13}};
    const auto whole = hn::BitCast(u8, rounded_low_bits(shade.coverage, shade.level));
    for (const auto& row : rows) {
        const Words level = hn::BitCast(u16, hn::TableLookupBytes(whole, hn::LoadDup128(u8, row)));
        add_light(hn::MulHigh(tint, level), top_left);
        top_left += stride;
    }
}

// A tint in the form that each kind of band is stamped with.
struct HdrTint {
    Floats channels[3];
};
HWY_INLINE Words tint_for(const Band& /*band*/, const LinearRgba16& tint) {
    return every_pixel(tint);
}
HWY_INLINE HdrTint tint_for(const HdrBand& /*band*/, const LinearRgba16& tint) {
    const auto gain = [](float channel) HWY_ATTR { return splat(channel * 0x1p-16F); };
    return {{gain(tint.red), gain(tint.green), gain(tint.blue)}};
}

template <class AnyBand>
inline constexpr float most_level_in =
    std::is_same_v<AnyBand, HdrBand> ? 2 * max_hdr_level : max_level;

HWY_INLINE void stamp(Shade shade, const HdrTint& tint, int32_t* top_left, ptrdiff_t stride) {
    Floats level = hn::Mul(shade.coverage, shade.level);
    if constexpr (lanes > 4) {
        alignas(64) static constexpr std::array<int32_t, lanes> by_rows = [] {
            std::array<int32_t, lanes> order{};
            for (size_t i = 0; i < lanes; ++i)
                order[i] =
                    static_cast<int32_t>(i % stamp_width / 2 * 4 + i / stamp_width * 2 + i % 2);
            return order;
        }();
        level = hn::TableLookupLanes(level, hn::SetTableIndices(f32, by_rows.data()));
    }
    const hn::Half<hn::ScalableTag<int32_t>> row;
    for (const Floats channel : tint.channels) {
        const Ints under =
            hn::Combine(i32, hn::LoadU(row, top_left + stride), hn::LoadU(row, top_left));
        const Ints sum = add_hdr(under, rounded_down(hn::Mul(level, channel)));
        hn::StoreU(hn::LowerHalf(row, sum), row, top_left);
        hn::StoreU(hn::UpperHalf(row, sum), row, top_left + stride);
        top_left += static_cast<size_t>(stride) / HdrBand::planes;
    }
}

// Keeps the mark of each of a group's cells only if it has light, without a branch.
HWY_INLINE void mark_if_lit(Floats coverage, int x, int y, Mark*& marks) {
    const auto mark = [&](int left, Mask is_lit) HWY_ATTR {
        *marks = mark_at(left, y);
        marks += hn::AllFalse(f32, is_lit) ? 0 : 1;
    };
    const Mask is_lit = hn::Gt(coverage, hn::Zero(f32));
    if constexpr (cells_per_group == 1) return mark(x, is_lit);
    mark(x, hn::And(hn::FirstN(f32, cell_area), is_lit));
    mark(x + cell_width, hn::AndNot(hn::FirstN(f32, cell_area), is_lit));
}

// Room for the marks of `groups` groups in each pair of these rows.
template <class AnyBand>
HWY_INLINE Mark* begin_marks(AnyBand& band, int groups, int rows) {
    return band.begin_marks(
        static_cast<size_t>(groups * cells_per_group * (rows + 1) / cell_height));
}

// A copy of the band's layout, which the compiler need not read again after each store of light.
template <class AnyBand>
struct RowPairOf {
    HWY_INLINE RowPairOf(AnyBand& band, int top)
        : start(band.at(0, top)), stride(band.stride()), y(top) {}

    HWY_INLINE void move_down() {
        start += cell_height * stride;
        y += cell_height;
    }

    decltype(std::declval<AnyBand&>().at(0, 0)) start;
    ptrdiff_t stride;
    int y;
};
using RowPair = RowPairOf<Band>;

// Stamps `groups` groups. `shade_at` takes the columns' pixel centres.
template <class AnyBand, class Tint, class ShadeAt>
HWY_INLINE void stamp_run(RowPairOf<AnyBand> rows, int x, int groups, const Tint& tint,
                          Mark*& marks, const ShadeAt& shade_at) {
    auto* light = rows.start + x;
    Floats xs = hn::Add(stamp_xs(), splat(static_cast<float>(x)));
    for (int group = 0; group < groups; ++group) {
        Floats most = hn::Zero(f32);
        for (int part = 0; part < stamps_per_group; ++part) {
            const Shade shade = shade_at(xs);
            stamp(shade, tint, light, rows.stride);
            most = part == 0 ? shade.coverage : hn::Max(most, shade.coverage);
            xs = hn::Add(xs, splat(stamp_width));
            light += stamp_width;
        }
        if (marks != nullptr) mark_if_lit(most, x + group * group_width, rows.y, marks);
    }
}

// The first pixel whose centre is past `edge`.
HWY_INLINE int first_pixel_after(float edge) {
    return static_cast<int>(std::floor(edge + 0.5F));
}

// NEON's estimate has 8 bits to x86's 12, so it takes one of Newton's steps.
HWY_INLINE Floats reciprocal(Floats value) {
    const Floats estimate = hn::ApproximateReciprocal(value);
    if constexpr (HWY_ARCH_ARM) return hn::Mul(estimate, hn::NegMulAdd(value, estimate, splat(2)));
    return estimate;
}

// A glow at distance d, from 1 - (d / reach)^2 and 1 + (d / core radius)^2. Its peak is split into
// the parts that fall off as a core and as a halo. The core is a Moffat profile, as telescopes
// show stars, and the window ends both at the reach.
HWY_INLINE Shade glow_profile(Floats window, Floats one_plus_cores, Floats core, Floats halo) {
    const Floats inside = hn::Max(window, hn::Zero(f32));
    const Floats falloff = reciprocal(one_plus_cores);
    return {hn::Mul(hn::Mul(inside, inside), falloff), hn::MulAdd(falloff, core, halo)};
}

// A wide glow is drawn as two parts that sum to the whole, or all on the samples: see `WideGlow`.
// There its distances are those of the samples.
struct Part {
    enum Kind { near_core, far_out, all_sampled };

    explicit HWY_INLINE Part(Kind kind)
        : per_reach(splat((kind == near_core ? 1 : float{WideGlow::step * WideGlow::step}) /
                          (WideGlow::near_reach * WideGlow::near_reach))),
          outside(splat(kind == near_core ? 0 : 1)),
          sign(splat(kind == near_core ? 1.0F
                     : kind == far_out ? -1.0F
                                       : 0.0F)) {}

    [[nodiscard]] HWY_INLINE Shade of(Shade glow, Floats distance_squared) const {
        const Floats inside =
            hn::Max(hn::NegMulAdd(distance_squared, per_reach, splat(1)), hn::Zero(f32));
        const Floats share = hn::MulAdd(hn::Mul(inside, inside), sign, outside);
        return {hn::Mul(glow.coverage, share), glow.level};
    }

    Floats per_reach;
    Floats outside;
    Floats sign;
};

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
