#pragma once

#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "base/color.h"
#include "base/size.h"

namespace starwheel {

struct alignas(4) Rgba {
    uint8_t red;
    uint8_t green;
    uint8_t blue;
    uint8_t alpha;

    bool operator==(const Rgba&) const = default;
};

// Memory that starts a cache line, as streaming stores need.
template <class T>
struct LineAllocator {
    using value_type = T;
    static constexpr std::align_val_t line{64};

    LineAllocator() = default;
    template <class Other>
    LineAllocator(const LineAllocator<Other>& /*other*/) {}
    bool operator==(const LineAllocator&) const = default;

    T* allocate(size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), line)); }
    void deallocate(T* memory, size_t /*count*/) { ::operator delete(memory, line); }
};

// 8-bit sRGB with straight alpha, row after row without gaps.
struct Image {
    Size size;
    using Pixels = std::vector<Rgba, LineAllocator<Rgba>>;
    Pixels pixels = Pixels(size.area());

    [[nodiscard]] Rgba* row(int y) { return pixels.data() + Size{size.width, y}.area(); }
    [[nodiscard]] const Rgba* row(int y) const {
        return pixels.data() + Size{size.width, y}.area();
    }
    [[nodiscard]] std::span<const uint8_t> bytes() const {
        return {reinterpret_cast<const uint8_t*>(pixels.data()), pixels.size() * sizeof(Rgba)};
    }
};

// A screen of the old kind: a palette, and an index into it for each pixel.
struct IndexedImage {
    Size size;
    std::vector<uint8_t> indices = std::vector<uint8_t>(size.area());
    std::array<Color, 256> palette = {};

    [[nodiscard]] uint8_t& at(int x, int y) {
        return indices[Size{size.width, y}.area() + static_cast<size_t>(x)];
    }
};

}  // namespace starwheel
