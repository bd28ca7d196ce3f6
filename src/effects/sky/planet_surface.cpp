#include "effects/sky/planet_surface.h"

#include <algorithm>
#include <cmath>

#include "base/avx512.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/sky/planet_surface.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "effects/fractal_noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

static_assert(SurfaceRun::length == batch_size);

// Belts of cloud, whose edges curl into eddies.
void add_belts(const SurfaceLook& look, SurfaceRun& run) {
    NoisePlaces places{.x = {}, .y = {}, .seed = look.seed, .pixel = 3 * look.pixel};
    for (size_t i = 0; i < batch_size; ++i) {
        places.x.values[i] = 2.4F * run.x[i] / (1 + run.z[i]);
        places.y.values[i] = 3 * run.latitude[i];
    }
    const Column<float> calm = fractal_noise(places, 0, {0, 1, 0.5F});
    warp(places, 1, {2, 4, 0.55F}, 0.035F);
    const Column<float> eddies = fractal_noise(places, 3, {2, 8, 0.62F});
    for (size_t i = 0; i < batch_size; ++i) {
        const float storm = std::clamp(0.5F + 0.4F * calm.values[i], 0.1F, 1.2F);
        places.x.values[i] *= 0.06F;
        places.y.values[i] = 3 * run.latitude[i] + 0.05F * storm * eddies.values[i];
    }
    const Column<float> belts = fractal_noise(places, 4, {0, 6, 0.72F});
    for (size_t i = 0; i < batch_size; ++i) {
        run.tone[i] += look.bands * belts.values[i];
        run.grain[i] += look.bands * (0.7F * eddies.values[i] + 0.6F * belts.values[i]);
    }
}

// At most one crater lies within each cell of each grid.
void add_craters(const SurfaceLook& look, const NoisePlaces& places, SurfaceRun& run) {
    int grid = 0;
    for (float cells = 3.1F; cells * look.pixel < 0.2F && grid < 8; cells *= 1.7F, ++grid) {
        for (size_t i = 0; i < batch_size; ++i) {
            const float x = places.x.values[i] * cells + 0.37F * static_cast<float>(grid);
            const float y = places.y.values[i] * cells + 0.61F * static_cast<float>(grid);
            const uint64_t bits = hash(
                hash(look.seed + static_cast<uint64_t>(grid), static_cast<int64_t>(std::floor(x))),
                static_cast<int64_t>(std::floor(y)));
            const auto chance = [&](int field) {
                return static_cast<float>(bits >> (12 * field) & 4095) / 4096;
            };
            const float reach = 0.15F + 0.35F * chance(0) * chance(0);
            const float dx = (x - std::floor(x) - reach - (1 - 2 * reach) * chance(1)) / reach;
            const float dy = (y - std::floor(y) - reach - (1 - 2 * reach) * chance(2)) / reach;
            const float out = dx * dx + dy * dy;
            if (out >= 1) continue;
            // The bowl rises to a rim, and the ground outside falls away from it.
            const float outside = std::clamp((out - 0.36F) * 9, 0.0F, 1.0F);
            const float rise = (1 - outside) * 6 * out - outside * 3 * (1 - out) * (1 - out);
            const float weight = (1 - look.bands) * chance(3) * chance(3);
            run.slope[i] -= 3 * weight * rise * (dx * look.sun_x + dy * look.sun_y);
            run.tone[i] += 2.4F * weight * outside * (1 - out);
        }
    }
}

void add_rock(const SurfaceLook& look, SurfaceRun& run) {
    // A stereographic map keeps craters round.
    NoisePlaces places{.x = {}, .y = {}, .seed = look.seed, .pixel = 1.2F * look.pixel};
    for (size_t i = 0; i < batch_size; ++i) {
        places.x.values[i] = 1.6F * run.x[i] / (1 + run.z[i]);
        places.y.values[i] = 1.6F * run.y[i] / (1 + run.z[i]);
    }
    add_craters(look, places, run);
    const Column<float> seas = fractal_noise(places, 5, {0, 7, 0.6F});
    const Column<float> rubble = fractal_noise(places, 6, {3, 10, 0.85F});
    for (size_t i = 0; i < batch_size; ++i) {
        run.tone[i] += (1 - look.bands) * (1.5F * seas.values[i] + 0.4F);
        run.grain[i] += (1 - look.bands) * rubble.values[i];
        run.slope[i] += (1 - look.bands) * 0.5F * rubble.values[i];
    }
}

}  // namespace

void find_planet_surface(const SurfaceLook& look, SurfaceRun& run) {
    run.tone = run.grain = run.slope = {};
    if (look.bands > 0) add_belts(look, run);
    if (look.bands < 1) add_rock(look, run);
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {
HWY_EXPORT(find_planet_surface);

void find_surface(const SurfaceLook& look, SurfaceRun& run) {
    HWY_DYNAMIC_DISPATCH(find_planet_surface)(look, run);
}
}  // namespace starwheel
#endif
