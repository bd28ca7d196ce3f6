#include "raster/yuv.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "raster/yuv.cpp"
#include <hwy/foreach_target.h>  // Must precede highway.h.
#include <hwy/highway.h>

#include "base/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starwheel::HWY_NAMESPACE {
namespace {

// Pixels across that one pass converts.
constexpr int pixels_per_pass = 4 * lanes;

// ITU-R BT.709.
constexpr double red_share = luminance_shares[0];
constexpr double blue_share = luminance_shares[2];
constexpr double green_share = 1 - red_share - blue_share;

// Values carry seven fractional bits, and weights fifteen.
struct Rgb {
    Shorts red;
    Shorts green;
    Shorts blue;
};

HWY_INLINE Shorts weight(double value) {
    return hn::Set(i16, static_cast<int16_t>(value * 32768 + (value < 0 ? -0.5 : 0.5)));
}

HWY_INLINE Rgb load_pixels(const Rgba* pixels) {
    const Words first = hn::LoadU(u16, reinterpret_cast<const uint16_t*>(pixels));
    const Words second = hn::LoadU(u16, reinterpret_cast<const uint16_t*>(pixels + lanes));
    const Words red_green = hn::ConcatEven(u16, second, first);
    const Words blue_alpha = hn::ConcatOdd(u16, second, first);
    const auto keep = [](Words bits) HWY_ATTR {
        return hn::BitCast(i16, hn::And(bits, hn::Set(u16, 0xff << 7)));
    };
    return {keep(hn::ShiftLeft<7>(red_green)), keep(hn::ShiftRight<1>(red_green)),
            keep(hn::ShiftLeft<7>(blue_alpha))};
}

HWY_INLINE Bytes mix(const Rgb& rgb, double red, double green, double blue, int offset) {
    Shorts sum = hn::Set(i16, static_cast<int16_t>(offset * 128 + 64));
    sum = hn::Add(sum, hn::MulFixedPoint15(rgb.red, weight(red)));
    sum = hn::Add(sum, hn::MulFixedPoint15(rgb.green, weight(green)));
    sum = hn::Add(sum, hn::MulFixedPoint15(rgb.blue, weight(blue)));
    return hn::BitCast(u8, hn::ShiftRight<7>(sum));
}

HWY_INLINE Bytes luma(const Rgb& rgb) {
    constexpr double gain = 219.0 / 255;
    return mix(rgb, gain * red_share, gain * green_share, gain * blue_share, 16);
}

HWY_INLINE Shorts mean(Shorts a, Shorts b) {
    return hn::BitCast(i16, hn::AverageRound(hn::BitCast(u16, a), hn::BitCast(u16, b)));
}

// The mean of each square of four, from two vectors of an upper row and two of a lower.
HWY_INLINE Shorts squares(const Rgb (&rgb)[2][2], Shorts Rgb::*channel) {
    const Shorts left = mean(rgb[0][0].*channel, rgb[1][0].*channel);
    const Shorts right = mean(rgb[0][1].*channel, rgb[1][1].*channel);
    return mean(hn::ConcatEven(i16, right, left), hn::ConcatOdd(i16, right, left));
}

HWY_INLINE void convert_pass(const Rgba* upper, const Rgba* lower, uint8_t* upper_y,
                             uint8_t* lower_y, uint8_t* cb, uint8_t* cr) {
    const Rgb rgb[2][2] = {{load_pixels(upper), load_pixels(upper + pixels_per_pass / 2)},
                           {load_pixels(lower), load_pixels(lower + pixels_per_pass / 2)}};
    hn::StoreU(hn::ConcatEven(u8, luma(rgb[0][1]), luma(rgb[0][0])), u8, upper_y);
    hn::StoreU(hn::ConcatEven(u8, luma(rgb[1][1]), luma(rgb[1][0])), u8, lower_y);

    const Rgb average{squares(rgb, &Rgb::red), squares(rgb, &Rgb::green), squares(rgb, &Rgb::blue)};
    constexpr double half = 112.0 / 255;
    constexpr double to_cb = half / (1 - blue_share);
    constexpr double to_cr = half / (1 - red_share);
    const Bytes both =
        hn::ConcatEven(u8, mix(average, half, -to_cr * green_share, -to_cr * blue_share, 128),
                       mix(average, -to_cb * red_share, -to_cb * green_share, half, 128));
    const hn::Half<hn::ScalableTag<uint8_t>> plane;
    hn::StoreU(hn::LowerHalf(plane, both), plane, cb);
    hn::StoreU(hn::UpperHalf(plane, both), plane, cr);
}

}  // namespace

void to_yuv420(const Image& image, std::span<uint8_t> planes) {
    const int width = image.size.width;
    const int height = image.size.height;
    const Size chroma{(width + 1) / 2, (height + 1) / 2};
    for (int y = 0; y < height; y += 2) {
        // An odd last row or column counts twice.
        const int next_y = std::min(y + 1, height - 1);
        const Rgba* const upper = image.row(y);
        const Rgba* const lower = image.row(next_y);
        uint8_t* const upper_y = &planes[Size{width, y}.area()];
        uint8_t* const lower_y = &planes[Size{width, next_y}.area()];
        uint8_t* const cb = &planes[image.size.area() + Size{chroma.width, y / 2}.area()];
        uint8_t* const cr = cb + chroma.area();
        int x = 0;
        for (; x + pixels_per_pass <= width; x += pixels_per_pass) {
            convert_pass(upper + x, lower + x, upper_y + x, lower_y + x, cb + x / 2, cr + x / 2);
        }
        if (x == width) continue;
        Rgba in[2][pixels_per_pass];
        uint8_t out[4][pixels_per_pass];
        for (int i = 0; i < pixels_per_pass; ++i) {
            in[0][i] = upper[std::min(x + i, width - 1)];
            in[1][i] = lower[std::min(x + i, width - 1)];
        }
        convert_pass(in[0], in[1], out[0], out[1], out[2], out[3]);
        std::copy_n(out[0], width - x, upper_y + x);
        std::copy_n(out[1], width - x, lower_y + x);
        std::copy_n(out[2], chroma.width - x / 2, cb + x / 2);
        std::copy_n(out[3], chroma.width - x / 2, cr + x / 2);
    }
}

}  // namespace starwheel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starwheel {

size_t yuv420_bytes(Size size) {
    return size.area() + 2 * Size{(size.width + 1) / 2, (size.height + 1) / 2}.area();
}

HWY_EXPORT(to_yuv420);
void to_yuv420(const Image& image, std::span<uint8_t> planes) {
    HWY_DYNAMIC_DISPATCH(to_yuv420)(image, planes);
}

}  // namespace starwheel
#endif
