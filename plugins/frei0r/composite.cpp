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
constexpr hn::ScalableTag<int32_t> i32;
constexpr hn::ScalableTag<float> f32;
using Pixels = hn::Vec<hn::ScalableTag<int32_t>>;
using Floats = hn::Vec<hn::ScalableTag<float>>;

template <int Shift>
HWY_INLINE Floats channel(Pixels pixels) {
    return hn::ConvertTo(f32, hn::And(hn::ShiftRight<Shift>(pixels), hn::Set(i32, 255)));
}

template <int Shift>
HWY_INLINE Pixels mixed(Pixels above, Pixels below, Floats share) {
    const Floats from = channel<Shift>(below);
    return hn::ShiftLeft<Shift>(
        hn::NearestInt(hn::MulAdd(hn::Sub(channel<Shift>(above), from), share, from)));
}

HWY_INLINE Pixels over(Pixels above, Pixels below) {
    // Most of a starfield is clear.
    if (hn::AllTrue(i32, hn::Eq(hn::ShiftRight<24>(above), hn::Zero(i32)))) return below;
    const Floats cover = channel<24>(above);
    const Floats gap = hn::NegMulAdd(cover, hn::Set(f32, 1.0F / 255), hn::Set(f32, 1));
    const Floats alpha = hn::MulAdd(channel<24>(below), gap, cover);
    const Floats share = hn::Div(cover, hn::Max(alpha, hn::Set(f32, 1)));
    return hn::Or(hn::Or(mixed<0>(above, below, share), mixed<8>(above, below, share)),
                  hn::Or(mixed<16>(above, below, share), hn::ShiftLeft<24>(hn::NearestInt(alpha))));
}

HWY_INLINE void composite_vector(const uint8_t* above, const uint8_t* below, uint8_t* out) {
    const Pixels result =
        over(hn::BitCast(i32, hn::LoadU(u8, above)), hn::BitCast(i32, hn::LoadU(u8, below)));
    hn::StoreU(hn::BitCast(u8, result), u8, out);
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
