#include <algorithm>
#include <cmath>
#include <numbers>

#include "raster/draw.h"

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/dots.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/round_run-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// A disc's coverage is linear in the squared distance, which needs no root.
struct DiscProfile {
    explicit HWY_INLINE DiscProfile(const Spot& spot)
        : slope(splat(0.5F / (disc_edge * spot.radius))),
          at_centre(hn::Mul(slope, splat(spot.reach * spot.reach))),
          peak(splat(spot.level)) {}

    [[nodiscard]] HWY_INLINE Floats coverage(Floats distance_squared) const {
        return clamp_unit(hn::NegMulAdd(distance_squared, slope, at_centre));
    }
    [[nodiscard]] HWY_INLINE Shade shade(Floats distance_squared) const {
        return {coverage(distance_squared), peak};
    }

    Floats slope;
    Floats at_centre;
    Floats peak;
};

struct GlowProfile {
    HWY_INLINE GlowProfile(const Spot& spot, float halo_share)
        : per_reach(splat(1 / (spot.reach * spot.reach))),
          per_core(splat(1 / (glow_core * glow_core * spot.radius * spot.radius))),
          core(splat(spot.level * (1 - halo_share))),
          halo(splat(spot.level * halo_share)) {}

    [[nodiscard]] HWY_INLINE Shade shade(Floats distance_squared) const {
        return glow_profile(hn::NegMulAdd(distance_squared, per_reach, splat(1)),
                            hn::MulAdd(distance_squared, per_core, splat(1)), core, halo);
    }

    Floats per_reach;
    Floats per_core;
    Floats core;
    Floats halo;
};

struct PartProfile {
    [[nodiscard]] HWY_INLINE Shade shade(Floats distance_squared) const {
        return part.of(whole.shade(distance_squared), distance_squared);
    }

    GlowProfile whole;
    Part part;
};

// A disc within a square of `side` pixels. So few samples would make its light vary by a fifth as
// it moves, so they are scaled to sum to its area.
template <int side, class Tint, class AnyBand>
HWY_INLINE void draw_small_disc(const Spot& spot, const Tint& tint, AnyBand& band) {
    constexpr int down = side / cell_height;
    constexpr int groups = (side + group_width - 1) / group_width;
    constexpr int across = groups * stamps_per_group;
    const float left = std::floor(spot.x - spot.reach + 0.5F);
    const float top = std::floor(spot.y - spot.reach + 0.5F);
    const Floats first_dx = hn::Add(stamp_xs(), splat(left - spot.x));
    const Floats first_dy = hn::Add(stamp_ys(), splat(top - spot.y));
    const DiscProfile profile(spot);

    Floats coverage[down][across];
    Floats total = hn::Zero(f32);
    for (int row = 0; row < down; ++row) {
        const Floats dy = hn::Add(first_dy, splat(static_cast<float>(row * cell_height)));
        for (int column = 0; column < across; ++column) {
            const Floats dx = hn::Add(first_dx, splat(static_cast<float>(column * stamp_width)));
            coverage[row][column] = profile.coverage(hn::MulAdd(dx, dx, hn::Mul(dy, dy)));
            total = hn::Add(total, coverage[row][column]);
        }
    }
    const float light = std::numbers::pi_v<float> * spot.radius * spot.radius * spot.level;
    const Floats level =
        hn::Min(hn::Div(splat(light), hn::SumOfLanes(f32, total)), splat(most_level_in<AnyBand>));

    const int x = static_cast<int>(left);
    const int y = static_cast<int>(top) - band.top();
    auto* const corner = band.at(x, y);
    const ptrdiff_t stride = band.stride();
    for (ptrdiff_t row = 0; row < down; ++row) {
        for (ptrdiff_t column = 0; column < across; ++column) {
            stamp({coverage[row][column], level}, tint,
                  corner + row * cell_height * stride + column * stamp_width, stride);
        }
    }
    if (Mark* marks = band.begin_marks(size_t{down} * groups * cells_per_group)) {
        for (int row = 0; row < down; ++row) {
            for (int column = 0; column < groups; ++column) {
                const Floats* const parts = coverage[row] + ptrdiff_t{column} * stamps_per_group;
                mark_if_lit(hn::Max(parts[0], parts[stamps_per_group - 1]),
                            x + column * group_width, y + row * cell_height, marks);
            }
        }
        band.end_marks(marks);
    }
}

template <class AnyBand>
HWY_NOINLINE void draw_part(const Spot& spot, Part::Kind kind, float halo, const LinearRgba16& tint,
                            AnyBand& band) {
    draw_round(spot, kind == Part::near_core ? WideGlow::near_reach : spot.reach,
               PartProfile{GlowProfile(spot, halo), Part(kind)}, tint_for(band, tint), band);
}

template <class AnyBand>
HWY_INLINE void draw_each_dot(const Brush& brush, std::span<const Dot> dots, AnyBand& band,
                              LowResBand<AnyBand>& low_res) {
    if (has_own_figure(brush.shape)) return draw_figures(brush, dots, band, low_res);
    for (const Dot& dot : dots) {
        const Spot& spot = dot.spot;
        const auto tint = tint_for(band, brush.tints[dot.tint]);
        if (brush.shape == Shape::glow && WideGlow::is_smooth(spot.radius, spot.level)) {
            draw_part(WideGlow::shrunk(spot), Part::all_sampled, brush.halo, brush.tints[dot.tint],
                      low_res.samples_for(band));
        } else if (brush.shape == Shape::glow && spot.reach >= WideGlow::least_reach) {
            draw_part(WideGlow::shrunk(spot), Part::far_out, brush.halo, brush.tints[dot.tint],
                      low_res.samples_for(band));
            draw_part(spot, Part::near_core, brush.halo, brush.tints[dot.tint], band);
        } else if (brush.shape == Shape::glow) {
            draw_round(spot, spot.reach, GlowProfile(spot, brush.halo), tint, band);
        } else if (spot.reach <= 2) {
            draw_small_disc<4>(spot, tint, band);
        } else if (spot.reach <= 3) {
            draw_small_disc<6>(spot, tint, band);
        } else if (spot.reach <= 4) {
            draw_small_disc<Band::margin>(spot, tint, band);
        } else {
            draw_round(spot, spot.reach, DiscProfile(spot), tint, band);
        }
    }
}

}  // namespace

void draw_dots_16(const Brush& brush, std::span<const Dot> dots, Band& band,
                  LowResBand<Band>& low_res) {
    draw_each_dot(brush, dots, band, low_res);
}

void draw_dots_hdr(const Brush& brush, std::span<const Dot> dots, HdrBand& band,
                   LowResBand<HdrBand>& low_res) {
    draw_each_dot(brush, dots, band, low_res);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(draw_dots_16);
HWY_EXPORT(draw_dots_hdr);

void draw_dots(const Brush& brush, std::span<const Dot> dots, Band& band,
               LowResBand<Band>& low_res) {
    HWY_DYNAMIC_DISPATCH(draw_dots_16)(brush, dots, band, low_res);
}

void draw_dots(const Brush& brush, std::span<const Dot> dots, HdrBand& band,
               LowResBand<HdrBand>& low_res) {
    HWY_DYNAMIC_DISPATCH(draw_dots_hdr)(brush, dots, band, low_res);
}
}  // namespace starwheel
#endif
