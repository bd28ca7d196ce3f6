// Linear light to sRGB: the roll-off, the transfer curve and straight alpha.
#if defined(STARWHEEL_RASTER_TONE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_TONE_INL_H
#undef STARWHEEL_RASTER_TONE_INL_H
#else
#define STARWHEEL_RASTER_TONE_INL_H
#endif

#include <hwy/highway.h>

#include "base/light.h"
#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// Encoded values are 8-bit levels with this many more bits.
inline constexpr int level_fraction_bits = 6;

HWY_INLINE Words roll_off(Words light) {
    const Words capped = hn::Min(light, hn::Set(u16, roll_off_white));
    const Words excess = hn::SaturatedSub(capped, hn::Set(u16, roll_off_knee));
    return hn::Sub(capped, hn::MulHigh(excess, hn::Mul(excess, hn::Set(u16, roll_off_steepness))));
}

// The square root of each 32-bit lane.
HWY_INLINE Ints root_of(Ints value) {
    const Floats square = hn::ConvertTo(f32, value);
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
    // Only x86 estimates well enough: 12 bits, a tenth of a level.
    const Floats root = hn::Mul(square, hn::ApproximateReciprocalSqrt(square));
#else
    const Floats root = hn::Sqrt(square);
#endif
    return hn::BitCast(i32, rounded_low_bits(root));
}

// Within a sixth of a level of the roll-off followed by the sRGB curve.
HWY_INLINE Shorts encode(Words light) {
    constexpr int toe_end = 42;
    constexpr int root_offset = 10;
    const Words linear = roll_off(light);

    // sqrt((linear - root_offset) / 16384) in 15 fractional bits, odd and even lanes apart.
    const Bits pairs = hn::BitCast(u32, hn::SaturatedSub(linear, hn::Set(u16, root_offset)));
    const Ints even = root_of(hn::BitCast(i32, hn::ShiftLeft<16>(pairs)));
    const Ints odd = root_of(hn::BitCast(i32, hn::And(pairs, hn::Set(u32, 0xffff0000))));
    const Shorts root = hn::OddEven(hn::BitCast(i16, hn::ShiftLeft<16>(odd)), hn::BitCast(i16, even));

    // A minimax fit in that root, from the highest power down.
    Shorts curve = hn::Set(i16, -3869);
    curve = hn::Add(hn::MulFixedPoint15(curve, root), hn::Set(i16, 10650));
    curve = hn::Add(hn::MulFixedPoint15(curve, root), hn::Set(i16, -12908));
    curve = hn::Add(hn::MulFixedPoint15(curve, root), hn::Set(i16, 24431));
    curve = hn::Add(hn::MulFixedPoint15(curve, root), hn::Set(i16, -386));

    const Shorts units = hn::BitCast(i16, linear);
    return hn::IfThenElse(hn::Lt(units, hn::Set(i16, toe_end)),
                          hn::ShiftLeft<level_fraction_bits - 2>(units), curve);
}

// From the picture over black to straight alpha that composites back to it in sRGB.
HWY_INLINE Bits to_straight_alpha(Bits over_black) {
    const Bits byte = hn::Set(u32, 0xff);
    const Floats red = to_floats(hn::And(over_black, byte));
    const Floats green = to_floats(hn::And(hn::ShiftRight<8>(over_black), byte));
    const Floats blue = to_floats(hn::And(hn::ShiftRight<16>(over_black), byte));
    const Floats alpha = hn::Max(hn::Max(red, green), blue);
    const Floats gain = hn::Div(splat(255), hn::Max(alpha, splat(1)));
    const auto whole = [&](Floats value) HWY_ATTR { return hn::And(rounded_low_bits(value), byte); };
    const Bits color = hn::Or3(whole(hn::Mul(red, gain)), hn::ShiftLeft<8>(whole(hn::Mul(green, gain))),
                               hn::ShiftLeft<16>(whole(hn::Mul(blue, gain))));
    // White where there is nothing: most light is nearly white, so encoders see fewer edges.
    return hn::IfThenElse(hn::RebindMask(u32, hn::Eq(alpha, hn::Zero(f32))), hn::Set(u32, 0xffffff),
                          hn::Or(color, hn::ShiftLeft<24>(whole(alpha))));
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
