// Hashes and arithmetic that give the same bits on every CPU, so that stars are in the same
// places: no fused multiply-add, no estimates and no libm.
#if defined(STARWHEEL_EFFECTS_EXACT_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_EFFECTS_EXACT_MATH_INL_H
#undef STARWHEEL_EFFECTS_EXACT_MATH_INL_H
#else
#define STARWHEEL_EFFECTS_EXACT_MATH_INL_H
#endif

#include <hwy/highway.h>

#include <initializer_list>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

HWY_INLINE Floats scaled(Floats value, float factor, float offset) {
    return hn::Add(hn::Mul(value, splat(factor)), splat(offset));
}

HWY_INLINE Bits times(Bits bits, uint32_t factor) {
    return hn::Mul(bits, hn::Set(u32, factor));
}

// The finaliser of MurmurHash3.
HWY_INLINE Bits mix(Bits bits) {
    bits = times(hn::Xor(bits, hn::ShiftRight<16>(bits)), 0x85ebca6b);
    bits = times(hn::Xor(bits, hn::ShiftRight<13>(bits)), 0xc2b2ae35);
    return hn::Xor(bits, hn::ShiftRight<16>(bits));
}

template <int first, int count>
HWY_INLINE Bits bit_field(Bits bits) {
    const Bits low = hn::ShiftRight<first>(bits);
    return first + count == 32 ? low : hn::And(low, hn::Set(u32, (1U << count) - 1));
}

// A number in [0, 1).
template <int first, int count>
HWY_INLINE Floats unit_field(Bits bits) {
    return hn::Mul(to_floats(bit_field<first, count>(bits)), splat(1.0F / (1 << count)));
}

HWY_INLINE Bits truncated(Floats value) {
    return hn::BitCast(u32, hn::ConvertTo(i32, value));
}

HWY_INLINE Floats sine_of_turns(Floats turns) {
    // Folded to a quarter turn either side of 0, where four terms are good to 1e-6.
    const Floats centred = hn::Sub(turns, hn::Round(turns));
    const Floats size = hn::Abs(centred);
    const Floats x = hn::CopySign(hn::Min(size, hn::Sub(splat(0.5F), size)), centred);
    const Floats x2 = hn::Mul(x, x);
    Floats sum = scaled(x2, -70.993433F, 81.340769F);
    sum = hn::Add(hn::Mul(sum, x2), splat(-41.337142F));
    return hn::Mul(hn::Add(hn::Mul(sum, x2), splat(6.283164F)), x);
}

HWY_INLINE Floats polynomial(Floats x, std::initializer_list<float> highest_first) {
    Floats sum = splat(*highest_first.begin());
    for (const float* c = highest_first.begin() + 1; c != highest_first.end(); ++c)
        sum = hn::Add(hn::Mul(sum, x), splat(*c));
    return sum;
}

HWY_INLINE Floats log2_of(Floats value) {
    // The mantissa is centred on 1, where a short series in (m - 1) / (m + 1) is good to 1e-7.
    const Ints bits = hn::BitCast(i32, value);
    const Ints exponent = hn::ShiftRight<23>(hn::Sub(bits, hn::Set(i32, 0x3f3504f3)));
    const Floats mantissa = hn::BitCast(f32, hn::Sub(bits, hn::ShiftLeft<23>(exponent)));
    const Floats s = hn::Div(hn::Sub(mantissa, splat(1)), hn::Add(mantissa, splat(1)));
    return hn::Add(hn::ConvertTo(f32, exponent),
                   hn::Mul(s, polynomial(hn::Mul(s, s),
                                         {0.41219858F, 0.57707802F, 0.96179669F, 2.88539008F})));
}

// For powers within 126 of 0. Taylor's series is good to 2e-7 over the half on each side.
HWY_INLINE Floats exp2_of(Floats power) {
    const Floats whole = hn::Round(power);
    const Floats rest = polynomial(
        hn::Sub(power, whole),
        {0.00015403530F, 0.0013333558F, 0.0096181291F, 0.055504109F, 0.24022651F, 0.69314718F, 1});
    return hn::BitCast(f32, hn::Add(hn::BitCast(u32, rest), hn::ShiftLeft<23>(truncated(whole))));
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
