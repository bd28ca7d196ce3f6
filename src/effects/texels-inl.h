// What the kernels that paint panels share. This is shading, so it may fuse and round.
#if defined(STARWHEEL_EFFECTS_TEXELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_TEXELS_INL_H
#undef STARWHEEL_EFFECTS_TEXELS_INL_H
#else
#define STARWHEEL_EFFECTS_TEXELS_INL_H
#endif

#include <hwy/highway.h>

#include <cstring>

#include "base/light.h"
#include "effects/exact_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

template <class Vector>
HWY_INLINE Vector mixed(Vector from, Vector to, Vector share) {
    return hn::MulAdd(hn::Sub(to, from), share, from);
}

// A vector of them, rounded and held to white.
HWY_INLINE void store_texels(Floats red, Floats green, Floats blue, Floats coverage,
                             LinearRgba16* out) {
    const auto pair = [](Floats low, Floats high) HWY_ATTR {
        const auto whole = [](Floats light) HWY_ATTR {
            return truncated(hn::Min(hn::Add(light, splat(0.5F)), splat(white_light)));
        };
        return hn::Or(whole(low), hn::ShiftLeft<16>(whole(high)));
    };
    uint32_t halves[2 * lanes];
    hn::StoreInterleaved2(pair(red, green), pair(blue, coverage), u32, halves);
    std::memcpy(static_cast<void*>(out), halves, sizeof halves);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
