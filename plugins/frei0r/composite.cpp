#include "frei0r/composite.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "frei0r/composite.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace starwheel::frei0r::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<uint8_t> u8;
constexpr hn::ScalableTag<uint16_t> u16;
constexpr hn::ScalableTag<int32_t> i32;
constexpr hn::ScalableTag<float> f32;
using Pixels = hn::Vec<hn::ScalableTag<int32_t>>;
using Words = hn::Vec<hn::ScalableTag<uint16_t>>;
using Floats = hn::Vec<hn::ScalableTag<float>>;

HWY_INLINE bool is_opaque(Pixels pixels) {
    return hn::AllTrue(i32, hn::Eq(hn::ShiftRight<24>(pixels), hn::Set(i32, -1)));
}

// Nearly all video is opaque, which needs no division. Alpha goes the way of the colours.
HWY_INLINE Pixels over_opaque(Pixels above, Pixels below) {
    alignas(16) static constexpr uint8_t alphas[16] = {3,  128, 3,  128, 7,  128, 7,  128,
                                                       11, 128, 11, 128, 15, 128, 15, 128};
    const Words gap = hn::BitCast(
        u16, hn::TableLookupBytesOr0(hn::BitCast(u8, hn::Not(above)), hn::LoadDup128(u8, alphas)));
    // The nearest whole number to level x gap / 255.
    const auto through = [&](Words level) HWY_ATTR {
        return hn::MulHigh(hn::Add(hn::Mul(level, gap), hn::Set(u16, 128)), hn::Set(u16, 257));
    };
    const Words pairs = hn::BitCast(u16, below);
    const Words shown = hn::Or(through(hn::And(pairs, hn::Set(u16, 255))),
                               hn::ShiftLeft<8>(through(hn::ShiftRight<8>(pairs))));
    return hn::BitCast(i32, hn::SaturatedAdd(hn::BitCast(u8, above), hn::BitCast(u8, shown)));
}

template <int Shift>
HWY_INLINE Floats channel(Pixels pixels) {
    return hn::ConvertTo(f32, hn::And(hn::ShiftRight<Shift>(pixels), hn::Set(i32, 255)));
}

template <int Shift>
HWY_INLINE Pixels mixed(Pixels above, Floats gain, Pixels below, Floats share) {
    return hn::ShiftLeft<Shift>(hn::NearestInt(
        hn::MulAdd(channel<Shift>(above), gain, hn::Mul(channel<Shift>(below), share))));
}

HWY_INLINE Pixels over_any(Pixels above, Pixels below) {
    const Floats one = hn::Set(f32, 1);
    const Floats cover = channel<24>(above);
    const Floats gap = hn::NegMulAdd(cover, hn::Set(f32, 1.0F / 255), one);
    const Floats alpha = hn::MulAdd(channel<24>(below), gap, cover);
    const Floats per_alpha = hn::Div(one, hn::Max(alpha, one));
    const Floats gain = hn::Mul(per_alpha, hn::Set(f32, 255));
    const Floats share = hn::NegMulAdd(cover, per_alpha, one);
    return hn::Or(
        hn::Or(mixed<0>(above, gain, below, share), mixed<8>(above, gain, below, share)),
        hn::Or(mixed<16>(above, gain, below, share), hn::ShiftLeft<24>(hn::NearestInt(alpha))));
}

HWY_INLINE void composite_vector(const uint8_t* above, const uint8_t* below, uint8_t* out) {
    const Pixels top = hn::BitCast(i32, hn::LoadU(u8, above));
    // Where a scene covers the video, neither is touched again.
    if (above == out && is_opaque(top)) return;
    const Pixels ground = hn::BitCast(i32, hn::LoadU(u8, below));
    hn::StoreU(hn::BitCast(u8, HWY_LIKELY(is_opaque(ground)) ? over_opaque(top, ground)
                                                             : over_any(top, ground)),
               u8, out);
}

void composite_bytes(const uint8_t* above, const uint8_t* below, uint8_t* out, size_t bytes) {
    constexpr size_t step = hn::MaxLanes(u8);
    size_t at = 0;
    for (; at + step <= bytes; at += step) composite_vector(above + at, below + at, out + at);

    uint8_t last[2][step] = {};
    std::memcpy(last[0], above + at, bytes - at);
    std::memcpy(last[1], below + at, bytes - at);
    composite_vector(last[0], last[1], last[1]);
    std::memcpy(out + at, last[1], bytes - at);
}

}  // namespace starwheel::frei0r::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel::frei0r {

HWY_EXPORT(composite_bytes);
void composite(const uint8_t* above, const uint8_t* below, uint8_t* out, size_t pixels) {
    HWY_DYNAMIC_DISPATCH(composite_bytes)(above, below, out, 4 * pixels);
}

}  // namespace starwheel::frei0r
#endif
