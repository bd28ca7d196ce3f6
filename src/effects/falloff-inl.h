// Quick curves by which light falls off. They may fuse, so they must not place anything.
#if defined(STARWHEEL_EFFECTS_FALLOFF_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_FALLOFF_INL_H
#undef STARWHEEL_EFFECTS_FALLOFF_INL_H
#else
#define STARWHEEL_EFFECTS_FALLOFF_INL_H
#endif

#include <hwy/highway.h>

#include "effects/shading-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

HWY_INLINE Floats mul_add(Floats value, float factor, Floats offset) {
    return hn::MulAdd(value, splat(factor), offset);
}

HWY_INLINE Floats times(Floats value, float factor) {
    return value * splat(factor);
}

// 2 to any power below 127, continuous and within 0.3%.
HWY_INLINE Floats rough_exp2(Floats power) {
    const Floats held = hn::Max(power, splat(-30));
    const Floats whole = hn::Floor(held);
    const Floats rest = held - whole;
    const Bits exponent = rounded_low_bits(whole + splat(512));  // The shift drops the 512.
    const Floats mantissa = hn::MulAdd(mul_add(rest, 0.34F, 0.66F), rest, splat(1));
    return hn::BitCast(f32, hn::Add(hn::BitCast(u32, mantissa), hn::ShiftLeft<23>(exponent)));
}

// 1 at 0, and a half at `width` on either side.
HWY_INLINE Floats bell(Floats value, float width) {
    return rough_exp2(times(square(value), -1 / (width * width)));
}

// 0 well below 0 and the value well above it, with a bend about `softness` wide.
HWY_INLINE Floats soft_positive_part(Floats value, float softness) {
    return times(value + hn::Sqrt(hn::MulAdd(value, value, splat(softness * softness))), 0.5F);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
