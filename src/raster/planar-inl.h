// Light as a vector of floats for each channel, and its way in and out of bands.
#if defined(STARWHEEL_RASTER_PLANAR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_PLANAR_INL_H
#undef STARWHEEL_RASTER_PLANAR_INL_H
#else
#define STARWHEEL_RASTER_PLANAR_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "base/simd-inl.h"
#include "raster/hdr_band.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

inline constexpr int row_step = static_cast<int>(lanes);

// For values from 0 to 2^30.
HWY_INLINE Ints rounded_down(Floats value) {
#if HWY_TARGET == HWY_AVX2
    // Highway 1.0 always checks for overflow too, which takes three more steps.
    return Ints{_mm256_cvttps_epi32(value.raw)};
#elif HWY_TARGET == HWY_AVX3
    return Ints{_mm512_maskz_cvttps_epi32(0xffff, value.raw)};
#else
    return hn::ConvertTo(i32, value);
#endif
}

// Neighbouring pixels of one row.
struct Planar {
    Floats red;
    Floats green;
    Floats blue;
    Floats coverage;
};

HWY_INLINE Planar load_planar(const LinearRgba16* pixels) {
    Bits red_green;
    Bits blue_coverage;
    hn::LoadInterleaved2(u32, reinterpret_cast<const uint32_t*>(pixels), red_green, blue_coverage);
    const Bits low = hn::Set(u32, 0xffff);
    return {to_floats(hn::And(red_green, low)), to_floats(hn::ShiftRight<16>(red_green)),
            to_floats(hn::And(blue_coverage, low)), to_floats(hn::ShiftRight<16>(blue_coverage))};
}

// Two channels in each lane. The light must not be negative. It saturates.
HWY_INLINE Bits paired(Floats low, Floats high) {
    const auto whole = [](Floats value) HWY_ATTR {
        return hn::BitCast(u32, rounded_down(hn::Min(value, splat(0xffff))));
    };
    return hn::Or(whole(low), hn::ShiftLeft<16>(whole(high)));
}

HWY_INLINE void store_planar(const Planar& light, LinearRgba16* pixels) {
    hn::StoreInterleaved2(paired(light.red, light.green), paired(light.blue, light.coverage), u32,
                          reinterpret_cast<uint32_t*>(pixels));
}

// Calls `take` with each vector of pixels that has light, and its column and row. It then leaves
// those pixels dark.
template <class Take>
HWY_INLINE void take_lit_vectors(Band& band, const Take& take) {
    const bool is_whole = band.damage().extent == Damage::Extent::whole;
    const Mark origin = mark_at(0, 0);
    const Size box = is_whole ? Size{band.width(), band.rows()} : Size{cell_width, cell_height};
    for (const Mark corner : is_whole ? std::span(&origin, 1) : band.damage().marks()) {
        const int left = std::max<int>(corner.x, 0) / row_step * row_step;
        const int right = std::min(corner.x + box.width, band.width());
        const int bottom = std::min(corner.y + box.height, band.rows());
        for (int y = std::max<int>(corner.y, 0); y < bottom; ++y) {
            LinearRgba16* const row = band.at(0, y);
            for (int x = left; x < right; x += row_step) {
                auto* const words = reinterpret_cast<uint32_t*>(row + x);
                const Bits any = hn::Or(hn::Load(u32, words), hn::Load(u32, words + lanes));
                if (hn::AllTrue(u32, hn::Eq(any, hn::Zero(u32)))) continue;
                take(row + x, x, y);
                hn::Store(hn::Zero(u32), u32, words);
                hn::Store(hn::Zero(u32), u32, words + lanes);
            }
        }
    }
}

HWY_INLINE Ints to_hdr(Floats light) {
    return rounded_down(hn::Min(light, splat(0x1p30F - 64)));
}

HWY_INLINE Ints add_hdr(Ints under, Ints light) {
    return hn::Min(hn::Add(under, light), hn::Set(i32, HdrBand::most_light));
}

// Premultiplied light, laid over a band's pixels. Where it is clear and dark, they stay exact.
HWY_INLINE void composite(const Planar& light, bool covers, bool has_alpha, int32_t* place,
                          ptrdiff_t plane_stride) {
    const Floats share = hn::Min(hn::Mul(light.coverage, splat(1.0F / opaque)), splat(1));
    const auto put = [&](Floats over, bool hides) HWY_ATTR {
        Ints under = hn::LoadU(i32, place);
        if (hides) {
            const Ints hidden = rounded_down(hn::Mul(hn::ConvertTo(f32, under), share));
            under = hn::Max(hn::Sub(under, hidden), hn::Zero(i32));
        }
        hn::StoreU(add_hdr(under, to_hdr(over)), i32, place);
        place += plane_stride;
    };
    put(light.red, covers);
    put(light.green, covers);
    put(light.blue, covers);
    if (has_alpha) put(light.coverage, true);
}

// Interpolates a row that is known at every `step` pixels, which is 2 or 4.
class Upsampler {
public:
    explicit HWY_INLINE Upsampler(int step)
        : Upsampler(hn::Mul(hn::Iota(f32, 0), splat(1 / static_cast<float>(step)))) {}

    // The pixels from the first of these samples on.
    HWY_INLINE Floats operator()(Floats samples) const {
        const Floats from = hn::TableLookupLanes(samples, before_);
        return hn::MulAdd(hn::Sub(hn::TableLookupLanes(samples, after_), from), shares_, from);
    }

private:
    explicit HWY_INLINE Upsampler(Floats places)
        : before_(hn::IndicesFromVec(f32, hn::ConvertTo(i32, places))),
          after_(hn::IndicesFromVec(f32, hn::ConvertTo(i32, hn::Add(places, splat(1))))),
          shares_(hn::Sub(places, hn::Floor(places))) {}

    decltype(hn::IndicesFromVec(f32, Ints())) before_;
    decltype(hn::IndicesFromVec(f32, Ints())) after_;
    Floats shares_;
};

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
