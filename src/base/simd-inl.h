// The vector types of every kernel. Highway includes this once for each target.
#if defined(STARWHEEL_BASE_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_BASE_SIMD_INL_H
#undef STARWHEEL_BASE_SIMD_INL_H
#else
#define STARWHEEL_BASE_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <cmath>

#if HWY_TARGET == HWY_WASM
namespace hwy::HWY_NAMESPACE {
// Highway 1.0 ends this with a shuffle that browsers make slowly.
HWY_INLINE Vec128<uint16_t> MulHigh(Vec128<uint16_t> a, Vec128<uint16_t> b) {
    return {
        wasm_u16x8_narrow_i32x4(wasm_u32x4_shr(wasm_u32x4_extmul_low_u16x8(a.raw, b.raw), 16),
                                wasm_u32x4_shr(wasm_u32x4_extmul_high_u16x8(a.raw, b.raw), 16))};
}

// And it looks these bytes up one at a time, for engines that are long gone.
HWY_INLINE Vec128<uint8_t> TableLookupBytes(Vec128<uint8_t> bytes, Vec128<uint8_t> from) {
    return {wasm_i8x16_swizzle(bytes.raw, from.raw)};
}
}  // namespace hwy::HWY_NAMESPACE
#endif

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Vectors have 128 or 256 bits, or 512 in a kernel that includes avx512.h.
inline constexpr hn::ScalableTag<float> f32;
inline constexpr hn::ScalableTag<uint64_t> u64;
inline constexpr hn::ScalableTag<uint32_t> u32;
inline constexpr hn::ScalableTag<int32_t> i32;
inline constexpr hn::ScalableTag<uint16_t> u16;
inline constexpr hn::ScalableTag<int16_t> i16;
inline constexpr hn::ScalableTag<uint8_t> u8;
inline constexpr size_t lanes = hn::MaxLanes(f32);
static_assert(lanes == 4 || lanes == 8 || lanes == 16);

using Floats = hn::Vec<hn::ScalableTag<float>>;
using Bits = hn::Vec<hn::ScalableTag<uint32_t>>;
using Ints = hn::Vec<hn::ScalableTag<int32_t>>;
using Words = hn::Vec<hn::ScalableTag<uint16_t>>;
using Shorts = hn::Vec<hn::ScalableTag<int16_t>>;
using Bytes = hn::Vec<hn::ScalableTag<uint8_t>>;
using Mask = hn::Mask<hn::ScalableTag<float>>;

constexpr size_t in_whole_vectors(int count) {
    return (static_cast<size_t>(count) + lanes - 1) / lanes * lanes;
}

HWY_INLINE Floats splat(float value) {
    return hn::Set(f32, value);
}

HWY_INLINE Floats clamp_unit(Floats value) {
    return hn::Min(hn::Max(value, hn::Zero(f32)), splat(1));
}

// Saturating. It takes light from 0 to white up to the whole 16 bits.
HWY_INLINE Words times_four(Words value) {
    const Words twice = hn::SaturatedAdd(value, value);
    return hn::SaturatedAdd(twice, twice);
}

// For values below 2^31.
HWY_INLINE Floats to_floats(Bits bits) {
    return hn::ConvertTo(f32, hn::BitCast(i32, bits));
}

// Rounds a value between 0 and 2^22 into the low bits of each lane; the top ten are noise.
HWY_INLINE Bits rounded_low_bits(Floats value) {
    return hn::BitCast(u32, hn::Add(value, splat(0x1p23F)));
}

// The same of a product, fused where the CPU can, and so only for shading.
HWY_INLINE Bits rounded_low_bits(Floats a, Floats b) {
    return hn::BitCast(u32, hn::MulAdd(a, b, splat(0x1p23F)));
}

// One quantity of a batch. Kernels make a short pass over the batch for each step, which
// keeps the CPU twice as busy as taking one vector through all the steps.
inline constexpr size_t batch_size = 64;

template <class T>
struct alignas(64) Column {
    static constexpr hn::ScalableTag<T> tag{};

    [[nodiscard]] HWY_INLINE auto get(size_t i) const { return hn::Load(tag, values + i); }
    HWY_INLINE void set(size_t i, hn::Vec<hn::ScalableTag<T>> vector) {
        hn::Store(vector, tag, values + i);
    }

    T values[batch_size];
};

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
