#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/primitives.h"

namespace starwheel {

// The sky, painted once: how much of each of its four colours every pixel has. It is larger than
// the frame by a margin, into which the view sways.
class SkyMap {
public:
    enum Plane { band, bulge, dust, gas };
    static constexpr size_t plane_count = 4;
    // The whole of a colour. A texel holds twice as much.
    static constexpr float full = 16384;

    // How to show it in one frame.
    struct View {
        float x = 0;  // How far the sky has moved, in pixels. It stays a pixel within the margin.
        float y = 0;
        std::array<std::array<float, 3>, plane_count> lights = {};  // For a texel of 1.
        float coverage = 0;                                         // Likewise, of the last plane.
    };

    SkyMap(Size frame, Size margin)
        : margin_(margin),
          size_{frame.width + 2 * margin.width, frame.height + 2 * margin.height},
          texels_(plane_count * size_.area() + spare) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Size margin() const { return margin_; }
    [[nodiscard]] int16_t* row(size_t plane, int y) { return &texels_[start(plane, y)]; }
    [[nodiscard]] const int16_t* row(size_t plane, int y) const {
        return &texels_[start(plane, y)];
    }

    void shade(const View& view, int left, int y, int count, ShadedSpan& span) const;

private:
    static constexpr size_t spare = 128;  // Whole vectors are read past a row's end.

    [[nodiscard]] size_t start(size_t plane, int y) const {
        return (static_cast<size_t>(y) * plane_count + plane) * static_cast<size_t>(size_.width);
    }

    Size margin_;
    Size size_;
    std::vector<int16_t> texels_;
};

}  // namespace starwheel
