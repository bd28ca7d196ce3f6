#pragma once

#include <algorithm>
#include <cmath>

#include "rivals.h"

// WORKLOAD. A timed frame is clear + move + project + draw, ending as 32-bit pixels in one reused
// buffer of ordinary memory. Star i of N in frame f:
//   phase = i/N + f/200, lap = floor(phase), t = phase - lap, depth z = 1 - 0.9 t
//   (x, y) uniform in [-1,1)^2 from hash(i, lap); centre = (W/2 (1 + x/z), H/2 (1 + y/z))
//   A star is drawn if its centre is on screen: mean z^2 = 37% of N, at any size and frame.
//   Brightness b = 0.2 + 0.8 t (an sRGB value), on black.
//   points   one grey pixel, overwriting
//   discs    anti-aliased, additive, colour b * kTints[i % 4], radius min(4, 1/z) px (mean 1.5)
//   streaks  anti-aliased, additive, same colour, butt ends, width 1 + t px (mean 1.3), from the
//            star towards the screen centre (d px away) for clamp(0.06 d/z, 5, 200) px
//            (mean 52 at 1920x1080). Sizes are in pixels and do not scale with the frame.
// The rivals add sRGB values, which is less work than adding in linear light.
namespace rivals {

constexpr int kLapFrames = 200;
constexpr float kTints[4][3] = {{1, 1, 1}, {.7f, .8f, 1}, {1, .9f, .7f}, {1, .7f, .6f}};

inline uint32_t hash(uint32_t v) {
    v = (v ^ v >> 16) * 0x85ebca6bu;
    v = (v ^ v >> 13) * 0xc2b2ae35u;
    return v ^ v >> 16;
}

struct Star {
    float x, y, t, z;
    int tint;
    [[nodiscard]] float brightness() const { return .2f + .8f * t; }
    [[nodiscard]] float channel(int c) const { return brightness() * kTints[tint][c]; }
    [[nodiscard]] float radius() const { return std::min(4.f, 1 / z); }
    [[nodiscard]] float width() const { return 1 + t; }
};

struct Tail {
    float ux, uy, length;
};  // unit vector towards the screen centre

inline Tail tailOf(const Target& s, const Star& p) {
    float dx = s.w * .5f - p.x + 1e-3f, dy = s.h * .5f - p.y, d = std::sqrt(dx * dx + dy * dy);
    return {dx / d, dy / d, std::clamp(.06f * d / p.z, 5.f, 200.f)};
}

template <class Visit>
void forVisibleStars(const Target& s, int frame, Visit visit) {
    const float step = 1.f / s.stars, time = float(frame) / kLapFrames;
    for (int i = 0; i < s.stars; i++) {
        float phase = i * step + time;
        int lap = int(phase);
        float t = phase - lap, z = 1 - .9f * t;
        uint32_t bits = hash(i + lap * 0x9e3779b9u);
        float x = int16_t(bits) / 32768.f, y = int16_t(bits >> 16) / 32768.f;
        if (std::max(std::abs(x), std::abs(y)) < z)
            visit(Star{s.w * .5f * (1 + x / z), s.h * .5f * (1 + y / z), t, z, i & 3});
    }
}

}  // namespace rivals
