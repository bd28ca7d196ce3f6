// Light as a `Band` holds it, with four words to a pixel.
#if defined(STARWHEEL_RASTER_INTERLEAVED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_INTERLEAVED_INL_H
#undef STARWHEEL_RASTER_INTERLEAVED_INL_H
#else
#define STARWHEEL_RASTER_INTERLEAVED_INL_H
#endif

#include <hwy/highway.h>

#include <cstring>

#include "base/light.h"
#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// In a vector of words.
inline constexpr int pixels_per_vector = static_cast<int>(lanes) / 2;

HWY_INLINE uint16_t* channels(LinearRgba16* light) {
    return reinterpret_cast<uint16_t*>(light);
}

HWY_INLINE Words every_pixel(const LinearRgba16& light) {
    uint64_t bits = 0;
    std::memcpy(&bits, &light, sizeof bits);
    return hn::BitCast(u16, hn::Set(u64, bits));
}

HWY_INLINE void add_light(Words light, LinearRgba16* place) {
    hn::StoreU(hn::SaturatedAdd(hn::LoadU(u16, channels(place)), light), u16, channels(place));
}

// Premultiplied light, laid over what the band holds.
HWY_INLINE void cover(Words light, LinearRgba16* place) {
    alignas(16) static constexpr uint8_t coverage_lanes[16] = {6,  7,  6,  7,  6,  7,  6,  7,
                                                               14, 15, 14, 15, 14, 15, 14, 15};
    const Words share = times_four(hn::BitCast(
        u16, hn::TableLookupBytes(hn::BitCast(u8, light), hn::LoadDup128(u8, coverage_lanes))));
    const Words under = hn::LoadU(u16, channels(place));
    hn::StoreU(hn::SaturatedAdd(hn::Sub(under, hn::MulHigh(under, share)), light), u16,
               channels(place));
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
