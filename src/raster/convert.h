#pragma once

#include <algorithm>
#include <limits>

#include "base/image.h"
#include "raster/surface.h"

// What is done to finished pixels on their way out.
namespace starwheel {

void change_depth(const Image& from, Image16& to);
void change_depth(const Image16& from, Image& to);

// Into someone else's memory, whose rows are `stride` bytes apart and need no alignment.
void copy_pixels(const Image& image, PixelFormat format, uint8_t* to, ptrdiff_t stride);

// `to` has room for the part's area.
template <class Element>
void crop(const Element* from, int width, const Rect& part, Element* to) {
    for (int y = 0; y < part.size.height; ++y) {
        std::copy_n(from + Size{width, part.top + y}.area() + part.left, part.size.width,
                    to + Size{part.size.width, y}.area());
    }
}

// The colour over black, with the same alpha.
template <class Level>
constexpr Pixel<Level> premultiplied(Pixel<Level> pixel) {
    constexpr uint32_t full = std::numeric_limits<Level>::max();
    const auto scaled = [&](uint32_t level) {
        return static_cast<Level>((level * pixel.alpha + full / 2) / full);
    };
    return {scaled(pixel.red), scaled(pixel.green), scaled(pixel.blue), pixel.alpha};
}

constexpr Rgba in_format(Rgba pixel, PixelFormat format) {
    if (format.premultiplied) pixel = premultiplied(pixel);
    return format.bgra ? Rgba{pixel.blue, pixel.green, pixel.red, pixel.alpha} : pixel;
}

}  // namespace starwheel
