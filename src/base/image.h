#pragma once

#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "base/color.h"
#include "base/size.h"

namespace starwheel {

template <class Level>
struct alignas(4 * sizeof(Level)) Pixel {
    Level red;
    Level green;
    Level blue;
    Level alpha;

    bool operator==(const Pixel&) const = default;
};
using Rgba = Pixel<uint8_t>;
using Rgba16 = Pixel<uint16_t>;

// What a transparent picture holds where there is nothing.
inline constexpr Rgba clear_pixel{255, 255, 255, 0};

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

// sRGB with straight alpha, row after row without gaps.
template <class Level>
struct Picture {
    Size size;
    using Pixels = std::vector<Pixel<Level>, LineAllocator<Pixel<Level>>>;
    Pixels pixels = Pixels(size.area());

    [[nodiscard]] Pixel<Level>* row(int y) { return pixels.data() + Size{size.width, y}.area(); }
    [[nodiscard]] const Pixel<Level>* row(int y) const {
        return pixels.data() + Size{size.width, y}.area();
    }
    [[nodiscard]] std::span<const uint8_t> bytes() const {
        return {reinterpret_cast<const uint8_t*>(pixels.data()), pixels.size() * sizeof pixels[0]};
    }
    // Keeps the memory if it can, and not the pixels.
    void resize(Size to) {
        size = to;
        pixels.resize(to.area());
    }
};
using Image = Picture<uint8_t>;
using Image16 = Picture<uint16_t>;
// Unlike those, this is linear light with premultiplied alpha, and has no upper limit.
using HdrImage = Picture<float>;

// The pixel that each palette index shows as.
using ShownPalette = std::array<Rgba, 256>;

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
