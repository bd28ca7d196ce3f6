// Filters along the rows of a `FloatPlane`.
#if defined(STARWHEEL_RASTER_LENS_FILTER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef STARWHEEL_RASTER_LENS_FILTER_INL_H
#undef STARWHEEL_RASTER_LENS_FILTER_INL_H
#else
#define STARWHEEL_RASTER_LENS_FILTER_INL_H
#endif

#include <hwy/highway.h>

#include "raster/lens/plane.h"
#include "raster/planar-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {

// The weights 1 2 1, over values that are `step` apart.
HWY_INLINE Floats tent_filter(const float* middle, ptrdiff_t step) {
    const Floats sides = hn::Add(hn::LoadU(f32, middle - step), hn::LoadU(f32, middle + step));
    return hn::Mul(hn::MulAdd(hn::LoadU(f32, middle), splat(2), sides), splat(0.25F));
}

// The weights 1 4 6 4 1, a cubic B-spline. It is wide enough that a point looks the same wherever
// it falls between the coarser samples, so a glow does not shimmer.
HWY_INLINE Floats spline_filter(const float* middle, ptrdiff_t step) {
    const auto pair = [&](ptrdiff_t distance) HWY_ATTR {
        return hn::Add(hn::LoadU(f32, middle - distance), hn::LoadU(f32, middle + distance));
    };
    return hn::MulAdd(
        hn::LoadU(f32, middle), splat(6.0F / 16),
        hn::MulAdd(pair(step), splat(4.0F / 16), hn::Mul(pair(2 * step), splat(1.0F / 16))));
}

// Writes `count` values: every second one of the filtered row.
template <auto filter>
HWY_INLINE void halve_row(const float* in, int count, float* out) {
    for (ptrdiff_t x = 0; x < count; x += row_step)
        hn::Store(hn::ConcatEven(f32, filter(in + 2 * x + row_step, 1), filter(in + 2 * x, 1)), f32,
                  out + x);
}

// The same spline at twice the rate: on a sample, and halfway to the next.
HWY_INLINE Floats spline_at_sample(const float* middle, ptrdiff_t step) {
    const Floats sides = hn::Add(hn::LoadU(f32, middle - step), hn::LoadU(f32, middle + step));
    return hn::MulAdd(hn::LoadU(f32, middle), splat(0.75F), hn::Mul(sides, splat(0.125F)));
}
HWY_INLINE Floats spline_after_sample(const float* middle, ptrdiff_t step) {
    return hn::Mul(hn::Add(hn::LoadU(f32, middle), hn::LoadU(f32, middle + step)), splat(0.5F));
}

// Makes `count` values of `fine` into `weight` times themselves, plus the doubled `coarse` row.
HWY_INLINE void add_doubled_row(const float* coarse, float weight, int count, float* fine) {
    for (ptrdiff_t x = 0; x < count; x += ptrdiff_t{2} * row_step) {
        alignas(32) float doubled[2 * lanes];
        hn::StoreInterleaved2(spline_at_sample(coarse + x / 2, 1),
                              spline_after_sample(coarse + x / 2, 1), f32, doubled);
        for (ptrdiff_t i = 0; i < ptrdiff_t{2} * row_step && x + i < count; i += row_step)
            hn::Store(
                hn::MulAdd(hn::Load(f32, fine + x + i), splat(weight), hn::Load(f32, doubled + i)),
                f32, fine + x + i);
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
