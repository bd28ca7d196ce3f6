#include "raster/convert.h"

#include <cstring>

namespace starwheel {
namespace {

template <class From, class To, class Change>
void change_levels(const Picture<From>& from, Picture<To>& to, const Change& change) {
    to.resize(from.size);
    const auto* const levels = reinterpret_cast<const From*>(from.pixels.data());
    std::transform(levels, levels + 4 * from.pixels.size(), reinterpret_cast<To*>(to.pixels.data()),
                   change);
}

void swap_red_and_blue(const Rgba* __restrict from, size_t count, uint8_t* __restrict to) {
    for (size_t x = 0; x < count; ++x) {
        uint32_t bits = 0;
        std::memcpy(&bits, from + x, sizeof bits);
        bits = (bits & 0xff00ff00) | (bits >> 16 & 0xff) | (bits & 0xff) << 16;
        std::memcpy(to + 4 * x, &bits, sizeof bits);
    }
}

}  // namespace

void copy_pixels(const Image& image, PixelFormat format, uint8_t* to, ptrdiff_t stride) {
    const auto width = static_cast<size_t>(image.size.width);
    for (int y = 0; y < image.size.height; ++y) {
        const Rgba* const from = image.row(y);
        uint8_t* const row = to + y * stride;
        if (format.premultiplied) {
            for (size_t x = 0; x < width; ++x) {
                const Rgba pixel = in_format(from[x], format);
                std::memcpy(row + x * sizeof pixel, &pixel, sizeof pixel);
            }
        } else if (format.bgra) {
            swap_red_and_blue(from, width, row);
        } else {
            std::memcpy(row, from, width * sizeof(Rgba));
        }
    }
}

void change_depth(const Image& from, Image16& to) {
    change_levels(from, to, [](uint8_t level) { return static_cast<uint16_t>(level * 257); });
}

void change_depth(const Image16& from, Image& to) {
    change_levels(from, to, [](uint16_t level) {
        return static_cast<uint8_t>((level - (level >> 8) + 128) >> 8);
    });
}

}  // namespace starwheel
