#pragma once

#include <array>
#include <complex>

#include "base/primitives.h"
#include "effects/galaxy/disc_maps.h"

namespace starwheel {

// A galaxy in one frame. Lengths are in its radii. Its disc turns from x toward y.
struct GalaxyView {
    using Turn = std::complex<float>;  // Of length 1.
    using Light = std::array<float, 3>;

    // One of two copies of the detail, which take turns to swell and fade.
    struct DetailCopy {
        Turn turn;
        float weight;
    };

    const DiscMap* arms = nullptr;
    const DiscMap* detail = nullptr;

    // In pixels: the middle, and one radius along the long axis and toward the near side.
    std::complex<float> center;
    std::complex<float> long_axis;
    std::complex<float> short_axis;
    // How wide each part looks across the short axis, beside its length.
    float dust_aspect = 1;
    float disc_aspect = 1;
    float bulge_aspect = 1;
    float tilt_sine = 0;

    Turn arms_turn;
    std::array<DetailCopy, 2> copies = {};
    float turned = 0;      // In turns, since the loop began.
    float slip = 0;        // The turns that the stars gain on the arms in a loop.
    float loop_share = 0;  // How far into the loop this frame is.

    float bulge = 0;
    float dust = 0;
    float opacity = 0;
    Light young_light = {};
    Light old_light = {};
    Light gas_light = {};
    Light dust_filter = {};  // From 0 to 1.

    uint64_t seed = 0;
    size_t star_brush = 0;
    float star_radius = 1;  // In pixels.
    float star_level = 0;
    float most_star_level = 0;
};

// The stars that lie in a ring, all of much the same brightness.
struct StarRing {
    static constexpr int stars = 1024;

    int index;
    // Rings with these ranks together cover the disc. A star's rank is how many rings outshine it.
    int first_rank;
    int ranks;
};

// How a star's light falls with its rank.
inline constexpr float star_falloff = 0.62F;
// This much is taken from each star, so that those too faint to see are dropped without a pop.
inline constexpr float unseen_star_level = 100;

bool shade_galaxy(const GalaxyView& view, int left, int y, int count, ShadedSpan& span);
void emit_galaxy_stars(const GalaxyView& view, StarRing ring, Size frame, PrimitiveSink& sink);

}  // namespace starwheel
