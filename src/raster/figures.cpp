// Draws the dots that are each unlike the others.
#include "raster/draw.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/figures.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/figure_profiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// Keeps a figure within its dot's reach, and its glints within what the band can hold.
template <class Profile>
struct BoundedProfile : UnevenProfile {
    [[nodiscard]] HWY_INLINE Shade shade(Floats dx, Floats dy) const {
        const Shade own = profile.shade(dx, dy);
        const Mask is_near = hn::Lt(hn::MulAdd(dx, dx, squared(dy)), splat(reach * reach));
        return {hn::IfThenElseZero(is_near, hn::Min(hn::Mul(own.coverage, own.level), splat(most))),
                splat(1)};
    }

    Profile profile;
    float reach;
    float most;
};

template <class Profile, class AnyBand>
HWY_NOINLINE void draw_each_figure(const Brush& brush, std::span<const Dot> dots, AnyBand& band) {
    for (const Dot& dot : dots) {
        const BoundedProfile<Profile> profile{
            {}, {dot, brush}, dot.spot.reach, most_level_in<AnyBand>};
        draw_round(dot.spot, dot.spot.reach, profile, tint_for(band, brush.tints[tint_of(dot)]),
                   band);
    }
}

// Whether the samples of a `LowResBand` describe even its edge to within a level. A large disc is
// dim, as its light is spread thin.
HWY_INLINE bool is_smooth_bokeh(const Spot& spot, const Aperture& aperture) {
    if (spot.radius < 32) return false;
    const float softness = spot.reach / aperture.reach - spot.radius;
    return spot.level * (1 + aperture.rim) <= softness * softness;
}

template <class AnyBand>
HWY_INLINE void draw_by_shape(const Brush& brush, std::span<const Dot> dots, AnyBand& band,
                              LowResBand<AnyBand>& low_res) {
    if (brush.shape == Shape::flake) return draw_each_figure<FlakeProfile>(brush, dots, band);
    if (brush.shape == Shape::crystal) return draw_each_figure<CrystalProfile>(brush, dots, band);
    if (brush.shape == Shape::air) return draw_each_figure<AirProfile>(brush, dots, band);
    if (brush.figure.texture > 0 || brush.figure.cat_eye > 0)
        return draw_each_figure<FlawedBokehProfile>(brush, dots, band);
    for (const Dot& dot : dots) {
        const bool is_sampled = is_smooth_bokeh(dot.spot, brush.aperture);
        const Spot spot = is_sampled ? WideGlow::shrunk(dot.spot) : dot.spot;
        draw_round(spot, spot.reach, BokehProfile(spot, brush.aperture),
                   tint_for(band, brush.tints[tint_of(dot)]),
                   is_sampled ? low_res.samples_for(band) : band);
    }
}

}  // namespace

void draw_figures_16(const Brush& brush, std::span<const Dot> dots, Band& band,
                     LowResBand<Band>& low_res) {
    draw_by_shape(brush, dots, band, low_res);
}

void draw_figures_hdr(const Brush& brush, std::span<const Dot> dots, HdrBand& band,
                      LowResBand<HdrBand>& low_res) {
    draw_by_shape(brush, dots, band, low_res);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(draw_figures_16);
HWY_EXPORT(draw_figures_hdr);

void draw_figures(const Brush& brush, std::span<const Dot> dots, Band& band,
                  LowResBand<Band>& low_res) {
    HWY_DYNAMIC_DISPATCH(draw_figures_16)(brush, dots, band, low_res);
}

void draw_figures(const Brush& brush, std::span<const Dot> dots, HdrBand& band,
                  LowResBand<HdrBand>& low_res) {
    HWY_DYNAMIC_DISPATCH(draw_figures_hdr)(brush, dots, band, low_res);
}
}  // namespace starwheel
#endif
