// The blends that need a whole layer at once.
#include <algorithm>

#include "raster/draw.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/blend.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/cell-inl.h"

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

// Darkness changes nothing, so pixels that overlapping cells share are blended only once.
template <auto mix>
HWY_INLINE void blend_run(LinearRgba16* over, LinearRgba16* under, int width) {
    for (int x = 0; x < width; x += stamp_width) {
        hn::StoreU(mix(hn::LoadU(u16, channels(under + x)), hn::LoadU(u16, channels(over + x))),
                   u16, channels(under + x));
        hn::StoreU(hn::Zero(u16), u16, channels(over + x));
    }
}

template <auto mix>
void blend_with(Band& layer, Band& band) {
    if (layer.damage().extent == Damage::Extent::whole) {
        band.give_up_marking();
        for (int y = 0; y < band.rows(); ++y)
            blend_run<mix>(layer.at(0, y), band.at(0, y), band.width());
        return;
    }
    const std::span<const Mark> marks = layer.damage().marks();
    for (const Mark cell : marks) {
        for (int y = cell.y; y < cell.y + cell_height; ++y)
            blend_run<mix>(layer.at(cell.x, y), band.at(cell.x, y), cell_width);
    }
    if (Mark* const room = band.begin_marks(marks.size()))
        band.end_marks(std::copy(marks.begin(), marks.end(), room));
}

}  // namespace

void blend_band(Blend blend, Band& layer, Band& band) {
    if (blend == Blend::screen) return blend_with<screen>(layer, band);
    blend_with<multiply>(layer, band);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(blend_band);

void blend_band(Blend blend, Band& layer, Band& band) {
    HWY_DYNAMIC_DISPATCH(blend_band)(blend, layer, band);
}
}  // namespace starwheel
#endif
