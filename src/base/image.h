#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/size.h"

namespace starwheel {

struct alignas(4) Rgba {
    uint8_t red;
    uint8_t green;
    uint8_t blue;
    uint8_t alpha;

    bool operator==(const Rgba&) const = default;
};

// 8-bit sRGB with straight alpha, row after row without gaps.
struct Image {
    Size size;
    std::vector<Rgba> pixels = std::vector<Rgba>(size.area());

    [[nodiscard]] Rgba* row(int y) { return pixels.data() + Size{size.width, y}.area(); }
    [[nodiscard]] const Rgba* row(int y) const {
        return pixels.data() + Size{size.width, y}.area();
    }
    [[nodiscard]] std::span<const uint8_t> bytes() const {
        return {reinterpret_cast<const uint8_t*>(pixels.data()), pixels.size() * sizeof(Rgba)};
    }
};

}  // namespace starwheel
