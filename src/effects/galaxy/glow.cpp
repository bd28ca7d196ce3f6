// Shades a galaxy's bulge, disc, gas and dust.
#include <algorithm>
#include <cmath>

#include "effects/galaxy/galaxy_view.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/galaxy/glow.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/galaxy/disc-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// A run of pixels, in radii along the galaxy's long and short axes.
struct AxisRun {
    // Whether it enters the ellipse of radius 1 that has this aspect.
    [[nodiscard]] bool enters(float aspect, size_t pixels) const {
        const std::complex<float> from(start.real(), start.imag() / aspect);
        const std::complex<float> way(step.real(), step.imag() / aspect);
        const float nearest =
            -(from.real() * way.real() + from.imag() * way.imag()) / std::norm(way);
        return std::norm(from + way * std::clamp(nearest, 0.0F, static_cast<float>(pixels))) < 1;
    }
    [[nodiscard]] HWY_INLINE DiscPlace at(size_t i) const {
        return at(hn::Iota(f32, static_cast<float>(i)));
    }
    [[nodiscard]] HWY_INLINE DiscPlace at(Floats pixels) const {
        return {mul_add(pixels, step.real(), start.real()),
                mul_add(pixels, step.imag(), start.imag())};
    }

    std::complex<float> start;
    std::complex<float> step;
};

// Falls smoothly to 0 at a radius of 1.
HWY_INLINE Floats within_unit(Floats radius2) {
    return square(at_least(splat(1) - radius2, 0));
}

enum SpheroidLight { old_glow, young_glow };

// The bulge and the thick disc are smooth spheroids of old stars. From the edge, young stars add a
// haze on both sides of the dust.
template <class Spheroids>
HWY_INLINE void find_spheroids(const GalaxyView& view, const AxisRun& run, size_t pixels,
                               Spheroids& spheroids) {
    const float haze_gain = 0.005F / (view.disc_aspect * std::sqrt(view.disc_aspect));
    const float disc_gain = 0.9F / std::sqrt(std::sqrt(view.disc_aspect));
    spheroids.for_knots(pixels, [&](size_t knot, Floats pixel) HWY_ATTR {
        const DiscPlace place = run.at(pixel);
        const auto radius2 = [&](float aspect) HWY_ATTR {
            return mul_add(square(place.y), 1 / (aspect * aspect), square(place.x));
        };
        const Floats in_disc = radius2(view.disc_aspect);
        const Floats in_bulge = radius2(view.bulge_aspect);
        const Floats disc = rough_exp2(times(hn::Sqrt(in_disc), -13)) * within_unit(in_disc);
        const Floats bulge =
            within_unit(in_bulge) / (mul_add(in_bulge, 1500, 1) * mul_add(in_bulge, 45, 1));
        spheroids.set(old_glow, knot, mul_add(disc, disc_gain, times(bulge, view.bulge * 5)));
        spheroids.set(young_glow, knot, times(square(within_unit(in_disc)), haze_gain));
    });
}

// `run` starts at pixel `first` of the span.
template <class Spheroids>
HWY_INLINE void shade_batch(const GalaxyView& view, const AxisRun& run, const Spheroids& spheroids,
                            size_t first, ShadedSpan& span) {
    DiscMatter matter;
    if (run.enters(view.dust_aspect, batch_size)) {
        DiscPlaces places;
        for (size_t i = 0; i < batch_size; i += lanes)
            places.set(i, {run.at(i).x, times(run.at(i).y, 1 / view.dust_aspect)});
        find_matter(view, places, matter);
    } else {
        matter = {};
        std::fill_n(matter.clearness.values, batch_size, 1.0F);
    }
    // On the near side most of the spheroids' stars lie behind the dust, and on the far side before
    // it, the more so near the edge.
    const float lopsided = 0.25F * view.tilt_sine + 0.025F / view.dust_aspect;
    const float per_side = 9 / view.dust_aspect;
    const GalaxyView::Light young_light = view.young_light;
    const GalaxyView::Light old_light = view.old_light;
    const GalaxyView::Light gas_light = view.gas_light;
    const GalaxyView::Light dust_filter = view.dust_filter;
    const float covering = view.opacity * opaque;
    for (size_t i = 0; i < batch_size; i += lanes) {
        // Dust takes blue first, so part of what it passes has the dust's colour.
        const Floats clear = matter.clearness.get(i);
        const Floats unchanged = square(clear);
        const Floats side = at_least(mul_add(run.at(i).y, per_side, 0.3F), -1);
        const Floats behind = hn::Min(at_least(mul_add(side, lopsided, 0.9F), 0), splat(0.985F));
        const Floats smooth = spheroids.at(old_glow, first + i);
        const Floats hidden_old = hn::MulAdd(smooth, behind, times(matter.old_stars.get(i), 0.8F));
        const Floats bare_old = hn::NegMulAdd(smooth, behind, smooth);
        const Floats haze = spheroids.at(young_glow, first + i);
        const Floats hidden_young = hn::MulAdd(haze, behind, matter.young_stars.get(i));
        const Floats bare_young = hn::NegMulAdd(haze, behind, haze);
        const Floats gas = matter.gas.get(i) * mul_add(clear, 0.7F, 0.3F);
        const auto channel = [&](size_t c) HWY_ATTR {
            const Floats passed = mul_add(clear - unchanged, dust_filter[c], unchanged);
            return mul_add(hn::MulAdd(hidden_old, passed, bare_old), old_light[c],
                           mul_add(hn::MulAdd(hidden_young, passed, bare_young), young_light[c],
                                   times(gas, gas_light[c])));
        };
        hn::Store(channel(0), f32, span.red + first + i);
        hn::Store(channel(1), f32, span.green + first + i);
        hn::Store(channel(2), f32, span.blue + first + i);
        hn::Store(times(square(splat(1) - clear), covering), f32, span.coverage + first + i);
    }
}

}  // namespace

bool shade_galaxy_span(const GalaxyView& view, int left, int y, int count, ShadedSpan& span) {
    const auto on_axes = [&](std::complex<float> pixels) {
        const auto along = [&](std::complex<float> axis) {
            return (pixels.real() * axis.real() + pixels.imag() * axis.imag()) / std::norm(axis);
        };
        return std::complex(along(view.long_axis), along(view.short_axis));
    };
    const std::complex<float> pixel(static_cast<float>(left) + 0.5F, static_cast<float>(y) + 0.5F);
    const AxisRun run{on_axes(pixel - view.center), on_axes({1, 0})};
    if (!run.enters(view.bulge_aspect, static_cast<size_t>(count))) return false;
    const size_t pixels = (static_cast<size_t>(count) + batch_size - 1) / batch_size * batch_size;
    const std::complex<float> from_center = pixel - view.center;
    with_knot_step(from_center.real(), from_center.imag(), count, [&](auto step) HWY_ATTR {
        SmoothSpan<2, decltype(step)::value> spheroids;
        find_spheroids(view, run, pixels, spheroids);
        for (size_t first = 0; first < pixels; first += batch_size) {
            shade_batch(view, {run.start + run.step * static_cast<float>(first), run.step},
                        spheroids, first, span);
        }
    });
    return true;
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(shade_galaxy_span);

bool shade_galaxy(const GalaxyView& view, int left, int y, int count, ShadedSpan& span) {
    return HWY_DYNAMIC_DISPATCH(shade_galaxy_span)(view, left, y, count, span);
}
}  // namespace starwheel
#endif
