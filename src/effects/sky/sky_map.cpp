#include "effects/sky/sky_map.h"

#include <algorithm>
#include <cmath>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/sky/sky_map.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// A quadratic B-spline. It blurs by the same amount at any shift, so that stars do not shimmer as
// they would between two taps.
struct SplineTaps {
    HWY_INLINE explicit SplineTaps(float shift) {
        const float nearest = std::round(shift);
        const float rest = shift - nearest;
        const auto weight = [](float share) { return static_cast<int16_t>(32767 * share); };
        first = -static_cast<int>(nearest) - 1;
        before = hn::Set(i16, weight((0.5F + rest) * (0.5F + rest) / 2));
        middle = hn::Set(i16, weight(0.75F - rest * rest));
        after = hn::Set(i16, weight((0.5F - rest) * (0.5F - rest) / 2));
    }

    [[nodiscard]] HWY_INLINE Shorts filter(const int16_t* texels, ptrdiff_t step) const {
        return hn::SaturatedAdd(
            hn::Add(hn::MulFixedPoint15(hn::LoadU(i16, texels), before),
                    hn::MulFixedPoint15(hn::LoadU(i16, texels + 2 * step), after)),
            hn::MulFixedPoint15(hn::LoadU(i16, texels + step), middle));
    }

    int first;
    Shorts before;
    Shorts middle;
    Shorts after;
};

}  // namespace

void shade_sky(const SkyMap& map, const SkyMap::View& view, int left, int y, int count,
               ShadedSpan& span) {
    constexpr size_t step = 2 * lanes;
    const SplineTaps across(view.x);
    const SplineTaps down(view.y);
    const size_t length = (static_cast<size_t>(count) + 7) / 8 * 8;
    const ptrdiff_t stride = map.row(0, 1) - map.row(0, 0);
    alignas(64) int16_t shares[SkyMap::plane_count][ShadedSpan::length + 2 * step];
    for (size_t plane = 0; plane < SkyMap::plane_count; ++plane) {
        const int16_t* const texels = map.row(plane, y + map.margin().height + down.first) + left +
                                      map.margin().width + across.first;
        for (size_t i = 0; i < length + step; i += step)
            hn::Store(down.filter(texels + i, stride), i16, shares[plane] + i);
    }
    for (int16_t* const row : shares) {
        for (size_t i = 0; i < length; i += step)
            hn::Store(across.filter(row + i, 1), i16, row + i);
    }
    const auto lights = view.lights;
    const Floats coverage = splat(view.coverage);
    // The planes are read too far apart for the CPU to foresee their next rows.
    const int coming = std::min(y + map.margin().height + down.first + 3, map.size().height - 1);
    const int16_t* const ahead = map.row(0, coming) + left + map.margin().width + across.first;
    const auto plane_step = static_cast<size_t>(map.size().width);
    for (size_t i = 0; i < length; i += lanes) {
        for (size_t j = i; j < i + lanes; j += 8)
            hwy::Prefetch(ahead + j / 8 % SkyMap::plane_count * plane_step + j / 32 * 32);
        const auto share = [&](size_t plane) HWY_ATTR {
            const hn::Rebind<int16_t, hn::ScalableTag<int32_t>> half;
            return hn::ConvertTo(f32, hn::PromoteTo(i32, hn::Load(half, shares[plane] + i)));
        };
        const Floats band = share(SkyMap::band);
        const Floats bulge = share(SkyMap::bulge);
        const Floats dust = share(SkyMap::dust);
        const Floats gas = share(SkyMap::gas);
        const auto channel = [&](size_t c) HWY_ATTR {
            Floats sum = hn::Mul(band, splat(lights[SkyMap::band][c]));
            sum = hn::MulAdd(bulge, splat(lights[SkyMap::bulge][c]), sum);
            sum = hn::MulAdd(dust, splat(lights[SkyMap::dust][c]), sum);
            return hn::MulAdd(gas, splat(lights[SkyMap::gas][c]), sum);
        };
        hn::Store(channel(0), f32, span.red + i);
        hn::Store(channel(1), f32, span.green + i);
        hn::Store(channel(2), f32, span.blue + i);
        hn::Store(hn::Mul(gas, coverage), f32, span.coverage + i);
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(shade_sky);

void SkyMap::shade(const View& view, int left, int y, int count, ShadedSpan& span) const {
    HWY_DYNAMIC_DISPATCH(shade_sky)(*this, view, left, y, count, span);
}
}  // namespace starwheel
#endif
