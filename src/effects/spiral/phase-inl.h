// How a spiral's phase grows outward. Highway includes this once for each target.
#if defined(STARWHEEL_EFFECTS_SPIRAL_PHASE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_SPIRAL_PHASE_INL_H
#undef STARWHEEL_EFFECTS_SPIRAL_PHASE_INL_H
#else
#define STARWHEEL_EFFECTS_SPIRAL_PHASE_INL_H
#endif

#include <hwy/highway.h>

#include <numbers>

#include "effects/exact_math-inl.h"
#include "effects/spiral/spiral.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// From the squared distance in units of the reference radius.
HWY_INLINE Floats outward(RadiusLaw law, Floats squared) {
    if (law == RadiusLaw::linear) return hn::Sqrt(squared);
    if (law == RadiusLaw::squared) return squared;
    return hn::Mul(log2_of(hn::Max(squared, splat(1e-12F))), splat(1.0F / 8));
}

// How much that value grows for each radius travelled.
HWY_INLINE Floats outward_slope(RadiusLaw law, Floats value) {
    if (law == RadiusLaw::linear) return value;
    if (law == RadiusLaw::squared) return hn::Add(value, value);
    return splat(0.25F / std::numbers::ln2_v<float>);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
