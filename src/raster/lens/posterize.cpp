// Gives each pixel the nearest of a few colours, with an ordered dither between them.
#include <cmath>

#include "raster/lens/lens_pass.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/lens/posterize.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "raster/planar-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// Colours are compared by the square roots of their light, which is about how the eye does it.
HWY_INLINE Floats lightness_of(Floats light) {
    return hn::Sqrt(hn::Min(hn::Mul(light, splat(1.0F / white_light)), splat(1)));
}

// A row of Bayer's 4x4 matrix, from -0.5 to 0.5.
HWY_INLINE Floats bayer_row(int y) {
    constexpr float bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return hn::MulSub(hn::LoadDup128(f32, bayer[y % 4]), splat(1 / 15.0F), splat(0.5F));
}

}  // namespace

void posterize_rows(const LensFrame& frame, Band& band) {
    const LensSettings& settings = frame.settings;
    // Under alpha, darkness is one more colour, so that what is clear stays clear.
    const size_t count = settings.poster_count + (frame.has_alpha ? 1 : 0);
    // The nearest colour c to a pixel p has the greatest p.c - c.c / 2.
    std::array<std::array<float, 4>, LensSettings::most_poster_colors + 1> planes{};
    std::array<LinearRgba16, LensSettings::most_poster_colors + 1> lights{};
    for (size_t k = 0; k < settings.poster_count; ++k) {
        lights[k] = settings.poster_colors[k];
        size_t c = 0;
        for (const uint16_t light : {lights[k].red, lights[k].green, lights[k].blue}) {
            const float share = static_cast<float>(light) / white_light;
            planes[k][c++] = std::sqrt(share);
            planes[k][3] -= share / 2;
        }
    }
    for (int y = 0; y < band.rows(); ++y) {
        const Floats nudge = hn::Mul(bayer_row(band.top() + y), splat(settings.dither));
        for (int x = 0; x < band.width(); x += row_step) {
            LinearRgba16* const pixels = band.at(x, y);
            const Planar light = load_planar(pixels);
            const Floats red = lightness_of(light.red);
            const Floats green = lightness_of(light.green);
            const Floats blue = lightness_of(light.blue);
            // Black and white are never dithered.
            const Floats gain = hn::MulAdd(nudge, hn::Sub(splat(1), green), splat(1));
            Floats best = splat(-4);
            Ints nearest = hn::Zero(i32);
            for (size_t k = 0; k < count; ++k) {
                const Floats along = hn::MulAdd(
                    red, splat(planes[k][0]),
                    hn::MulAdd(green, splat(planes[k][1]), hn::Mul(blue, splat(planes[k][2]))));
                const Floats score = hn::MulAdd(along, gain, splat(planes[k][3]));
                nearest = hn::IfThenElse(hn::RebindMask(i32, hn::Gt(score, best)),
                                         hn::Set(i32, static_cast<int>(k)), nearest);
                best = hn::Max(best, score);
            }
            int32_t chosen[lanes];
            hn::StoreU(nearest, i32, chosen);
            for (size_t i = 0; i < lanes; ++i) {
                const uint16_t coverage = pixels[i].coverage;
                pixels[i] = lights[static_cast<size_t>(chosen[i])];
                pixels[i].coverage = coverage;
            }
        }
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(posterize_rows);

void posterize(const LensFrame& frame, Band& band) {
    HWY_DYNAMIC_DISPATCH(posterize_rows)(frame, band);
}
}  // namespace starwheel
#endif
