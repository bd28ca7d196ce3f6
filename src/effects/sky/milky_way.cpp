#include "effects/sky/milky_way.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/sky/milky_way.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/falloff-inl.h"
#include "effects/fractal_noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

static_assert(MilkyWay::Run::length == batch_size);

// The distance from the nearest of points that are `period` apart, given in periods. It is smooth,
// and true when it is short.
HWY_INLINE Floats wrapped_distance(Floats periods, float period) {
    return times(sine_of_turns(times(periods, 0.5F)), period / std::numbers::pi_v<float>);
}

}  // namespace

void fill_milky_way(const MilkyWay& way, int left, int y, MilkyWay::Run& run) {
    const float down = static_cast<float>(y) + 0.5F - way.bulge_y;
    const auto right_at = [&](size_t i) HWY_ATTR {
        return hn::Iota(f32, static_cast<float>(left + static_cast<int>(i)) + 0.5F - way.bulge_x);
    };
    const auto value_at = [&](MilkyWay::Slope slope, size_t i) HWY_ATTR {
        return mul_add(right_at(i), slope.per_column, down * slope.per_row);
    };
    NoisePlaces places;
    places.seed = way.seed;
    places.pixel = way.widths_per_pixel * 0.5F;
    places.period_x = way.period_x;
    places.period_y = way.period_y;
    for (size_t i = 0; i < batch_size; i += lanes) {
        places.x.set(i, value_at(way.noise_x, i));
        places.y.set(i, value_at(way.noise_y, i));
    }
    const Column<float> meander = fractal_noise(places, 0, {0, 2, 0.6F});
    const Column<float> clouds = fractal_noise(places, 1, {2, 8, 0.74F});
    warp(places, 2, {2, 6, 0.5F}, 0.012F);
    const Column<float> rift = fractal_noise(places, 4, {1, 3, 0.6F});
    const Column<float> lumps = fractal_noise(places, 5, {2, 10, 0.76F});
    const Column<float> veins = fractal_noise(places, 6, {2, 5, 0.55F});
    const Column<float> knots = fractal_noise(places, 7, {3, 8, 0.62F});

    for (size_t i = 0; i < batch_size; i += lanes) {
        const Floats along = value_at(way.along, i);
        const Floats straight = value_at(way.across, i);
        // The distance from the band's middle line, moved aside by `shift` widths.
        const auto height_from = [&](Floats shift) HWY_ATTR {
            if (way.is_tile)
                return wrapped_distance(mul_add(shift, 1 / way.band_gap, straight), way.band_gap);
            return mul_add(square(along), way.arch, straight + shift);
        };
        const Floats from_bulge2 =
            way.is_tile
                ? square(wrapped_distance(times(right_at(i), way.widths_per_pixel / way.tile_width),
                                          way.tile_width)) +
                      square(wrapped_distance(splat(down * way.widths_per_pixel / way.tile_height),
                                              way.tile_height))
                : square(along) + square(straight);
        const Floats cloud = clouds.get(i);
        const Floats lump = lumps.get(i);
        const Floats height = height_from(times(meander.get(i), 0.04F));
        const Floats height2 = square(height);

        // Starlight: a thin disc in a thick one, both brighter toward the bulge.
        const Floats inner = splat(1) / mul_add(from_bulge2, 0.55F, 1);
        const Floats thin = bell(height, 0.27F);
        const Floats thick = splat(1) / square(mul_add(height2, 2.2F, 1));
        const Floats clumping = rough_exp2(cloud * mul_add(thin, 0.7F, 0.2F));
        const Floats disc =
            mul_add(thin, 0.24F, times(thick, 0.04F)) * mul_add(inner, 0.65F, 0.35F) * clumping;
        const Floats bulge = splat(way.bulge * 1.3F) * mul_add(clumping, 0.6F, 0.35F) *
                             rough_exp2(mul_add(height2, -6, times(from_bulge2, -0.5F))) /
                             square(mul_add(height2, 6, mul_add(from_bulge2, 2.4F, 1)));

        // Dust: lumps and veins, which close up into a rift near the middle line.
        const Floats in_rift = bell(height_from(times(rift.get(i), 0.085F)), 0.1F);
        const Floats near_band = bell(height, 0.5F);
        const Floats vein = splat(1) / mul_add(square(mul_add(lump, 0.5F, veins.get(i))), 5, 1);
        const Floats excess =
            mul_add(in_rift, 1.9F,
                    mul_add(near_band, 0.9F,
                            mul_add(vein, 1.3F, mul_add(lump, 0.62F, 2 * way.dust - 2.5F))));
        const Floats thickness = soft_positive_part(excess, 0.55F);
        const Floats clear = rough_exp2(thickness * mul_add(thickness, -0.5F, -0.6F) *
                                        splat(std::min(3 * way.dust, 1.0F)));
        // Dust takes blue first, so part of what it passes has the dust's colour.
        const Floats unchanged = square(clear);
        const Floats warm_share = times(square(inner) * thin, 0.4F);
        const Floats cool = disc - disc * warm_share;
        const Floats warm = hn::MulAdd(disc, warm_share, bulge);
        const Floats knot =
            at_least(mul_add(lump, 0.25F, mul_add(cloud, 0.3F, mul_add(thin, 1.2F, knots.get(i)))) +
                         splat(way.gas - 2.9F),
                     0);

        const auto store = [&](Floats value, MilkyWay::Run::Values& out)
                               HWY_ATTR { hn::Store(value, f32, &out[i]); };
        // Some stars lie before the dust.
        store(cool * mul_add(unchanged, 0.94F, 0.06F), run.glow[SkyMap::band]);
        store(warm * mul_add(unchanged, 0.99F, 0.01F), run.glow[SkyMap::bulge]);
        store((cool + warm) * times(clear - unchanged, 0.8F), run.glow[SkyMap::dust]);
        store(square(knot) * thin * times(clear, way.gas * 0.4F), run.glow[SkyMap::gas]);
        store(hn::Min(hn::Sqrt(mul_add(bulge, 0.5F, disc)) * splat(1.7F), splat(2.0F)),
              run.crowding);
        store(clear, run.clearness);
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(fill_milky_way);

MilkyWay::MilkyWay(const Sky& sky, const RenderContext& context)
    : seed(context.seed),
      bulge_x(static_cast<float>(sky.center_x * context.size.width)),
      bulge_y(static_cast<float>(sky.center_y * context.size.height)),
      widths_per_pixel(static_cast<float>(1 / (sky.width * context.scale()))),
      is_tile(sky.tile),
      arch(static_cast<float>(0.15 * sky.arch)),
      bulge(static_cast<float>(sky.bulge)),
      dust(static_cast<float>(sky.dust)),
      gas(static_cast<float>(sky.gas)) {
    const double radians = sky.angle * std::numbers::pi / 180;
    const float right = static_cast<float>(std::cos(radians)) * widths_per_pixel;
    const float up = static_cast<float>(std::sin(radians)) * widths_per_pixel;
    along = {right, -up};
    across = {-up, -right};
    // Clouds are drawn out along the band.
    const float lengthwise = 0.5F;
    const float crosswise = 0.75F;
    noise_x = {lengthwise * right, -lengthwise * up};
    noise_y = {-crosswise * up, -crosswise * right};
    if (!is_tile) return;

    const auto width = static_cast<float>(context.size.width);
    const auto height = static_cast<float>(context.size.height);
    tile_width = width * widths_per_pixel;
    tile_height = height * widths_per_pixel;
    // A band meets itself only if it is level, upright or along a diagonal.
    const double eighth = std::round(sky.angle / 45) * std::numbers::pi / 4;
    across = {static_cast<float>(-std::round(std::sin(eighth))) / width,
              static_cast<float>(-std::round(std::cos(eighth))) / height};
    band_gap = widths_per_pixel / std::hypot(across.per_column, across.per_row);
    const auto period_for = [&](float widths) {
        return 1U << std::clamp<long>(std::lround(std::log2(crosswise * widths)), 0, 20);
    };
    period_x = period_for(tile_width);
    period_y = period_for(tile_height);
    noise_x = {static_cast<float>(period_x) / width, 0};
    noise_y = {0, static_cast<float>(period_y) / height};
}

void MilkyWay::fill(int left, int y, Run& run) const {
    HWY_DYNAMIC_DISPATCH(fill_milky_way)(*this, left, y, run);
}
}  // namespace starwheel
#endif
