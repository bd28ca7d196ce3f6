#pragma once

#include <algorithm>
#include <array>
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
//   spiral   index = floor(1080/H * r + 3 * angle * 128/pi) mod 256 about the frame centre;
//            pixel = palette[(index + f) mod 256]; <stars> is ignored.
//   sprites  a 128x128 picture with alpha, laid over, filtered, radius min(48, 10/z) px
// The rivals add sRGB values, which is less work than adding in linear light.
namespace rivals {

constexpr int kLapFrames = 200, kArms = 3;
constexpr float kPi = 3.14159265f;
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

inline uint8_t spiralIndex(const Target& s, int x, int y) {
    float dx = x + .5f - s.w * .5f, dy = y + .5f - s.h * .5f;
    return int(1080.f / s.h * sqrtf(dx * dx + dy * dy) + kArms * 128 / kPi * atan2f(dy, dx) + 1024);
}

inline std::vector<uint8_t> spiralIndices(const Target& s) {
    std::vector<uint8_t> out(s.pixels.size());
    for (int y = 0; y < s.h; y++)
        for (int x = 0; x < s.w; x++) out[size_t(y) * s.w + x] = spiralIndex(s, x, y);
    return out;
}

inline std::array<uint32_t, 256> spiralPalette(int frame) {
    auto ramp = [](int i) { return uint32_t(255 - std::abs(2 * (i & 255) - 255)); };
    std::array<uint32_t, 256> out;
    for (int i = 0, j = frame; i < 256; i++, j++)
        out[i] = ramp(j) | ramp(j + 32) << 8 | ramp(j + 64) << 16 | 0xff000000;
    return out;
}

}  // namespace rivals
