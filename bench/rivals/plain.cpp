#include <cstring>

#include "workload.h"

namespace rivals {

// As the 1990s programs did: erase last frame's pixels instead of clearing the frame.
Draw erasePoints(Target& s) {
    return [&s, old = std::vector<int>()](int frame) mutable {
        for (int at : old) s.pixels[at] = 0;
        old.clear();
        forVisibleStars(s, frame, [&](const Star& p) {
            old.push_back(std::min(int(p.y), s.h - 1) * s.w + std::min(int(p.x), s.w - 1));
            s.pixels[old.back()] = 0xff000000 | 0x010101 * int(255 * p.brightness());
        });
    };
}

// What a C++ programmer would write by hand: scalar coverage, added straight into the frame.
Draw plainShapes(Target& s, bool streaks) {
    return [&s, streaks](int frame) {
        const int w = s.w, h = s.h;
        auto* out = reinterpret_cast<uint8_t*>(s.pixels.data());
        std::memset(out, 0, s.pixels.size() * 4);
        forVisibleStars(s, frame, [=, &s](const Star& p) {
            const int rgb[3] = {int(255 * p.channel(0)), int(255 * p.channel(1)),
                                int(255 * p.channel(2))};
            auto add = [&](int x, int y, float coverage) {
                if (x < 0 || x >= w || y < 0 || y >= h) return;
                int weight = std::clamp(int(256 * coverage), 0, 256);
                uint8_t* pixel = out + 4 * (y * w + x);
                for (int c = 0; c < 3; c++)
                    pixel[c] = std::min(255, pixel[c] + (rgb[c] * weight >> 8));
            };
            if (!streaks) {
                const float r = p.radius();
                for (int y = p.y - r; y <= int(p.y + r); y++)
                    for (int x = p.x - r; x <= int(p.x + r); x++) {
                        float dx = x + .5f - p.x, dy = y + .5f - p.y;
                        add(x, y, r + .5f - std::sqrt(dx * dx + dy * dy));
                    }
                return;
            }
            const Tail t = tailOf(s, p);  // a wide Wu line: u is the major axis, v the minor
            const bool steep = std::abs(t.uy) > std::abs(t.ux);
            const float u0 = steep ? p.y : p.x, v0 = steep ? p.x : p.y, du = steep ? t.uy : t.ux;
            const float u1 = u0 + du * t.length, slope = (steep ? t.ux : t.uy) / du;
            const float half = p.width() / 2 / std::abs(du);
            for (int u = std::min(u0, u1) + .5f; u < int(std::max(u0, u1) + .5f); u++) {
                const float centre = v0 + (u + .5f - u0) * slope;
                for (int v = centre - half; v <= int(centre + half); v++)
                    add(steep ? v : u, steep ? u : v, half + .5f - std::abs(v + .5f - centre));
            }
        });
    };
}

Draw lutSpiral(Target& s) {
    return [&s, indices = spiralIndices(s)](int frame) {
        auto palette = spiralPalette(frame);
        uint32_t* out = s.pixels.data();
        for (uint8_t i : indices) *out++ = palette[i];
    };
}

}  // namespace rivals
