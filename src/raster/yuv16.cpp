// Plain loops, which the compiler makes vectors of. The encoders behind them are far slower.
#include <algorithm>

#include "raster/yuv.h"

namespace starwheel {
namespace {

constexpr auto red_share = static_cast<float>(luminance_shares[0]);
constexpr auto blue_share = static_cast<float>(luminance_shares[2]);
constexpr float green_share = 1 - red_share - blue_share;

uint16_t code(float offset, float value) {
    return static_cast<uint16_t>(static_cast<int32_t>(offset + 0.5F + value));
}

// Writes luma, and adds to the two colour differences.
void split_row(const Rgba16* __restrict pixels, size_t width, uint16_t* __restrict luma,
               float* __restrict blue, float* __restrict red) {
    for (size_t x = 0; x < width; ++x) {
        const float r = pixels[x].red;
        const float b = pixels[x].blue;
        const float y =
            red_share * r + green_share * static_cast<float>(pixels[x].green) + blue_share * b;
        luma[x] = code(64, y * (876.0F / 65535));
        blue[x] += b - y;
        red[x] += r - y;
    }
}

// `difference` has a spare element in front.
void write_chroma(float* difference, size_t width, bool halved, float gain, uint16_t* out) {
    difference[-1] = difference[0];
    for (size_t x = 0; !halved && x < width; ++x) out[x] = code(512, gain * difference[x]);
    for (size_t x = 0; halved && x < width / 2; ++x) {
        const float* const at = difference + 2 * x;
        out[x] = code(512, gain / 4 * (at[-1] + 2 * at[0] + at[1]));
    }
    std::fill_n(difference, width, 0.0F);
}

}  // namespace

void to_deep_yuv(const Image16& image, Chroma chroma, bool alpha, std::vector<uint16_t>& planes) {
    const auto width = static_cast<size_t>(image.size.width);
    const size_t area = image.size.area();
    const bool halved = chroma != Chroma::full;
    const int rows = chroma == Chroma::quarter ? 2 : 1;
    const Size small{image.size.width / (halved ? 2 : 1), image.size.height / rows};
    planes.resize(area + 2 * small.area() + (alpha ? area : 0));

    std::vector<float> blue(width + 1);
    std::vector<float> red(width + 1);
    const float gain = 448.0F / 65535 / static_cast<float>(rows);
    for (int y = 0; y < image.size.height; ++y) {
        split_row(image.row(y), width, &planes[Size{image.size.width, y}.area()], &blue[1],
                  &red[1]);
        if ((y + 1) % rows != 0) continue;
        uint16_t* const cb = &planes[area + Size{small.width, y / rows}.area()];
        write_chroma(&blue[1], width, halved, gain / (1 - blue_share), cb);
        write_chroma(&red[1], width, halved, gain / (1 - red_share), cb + small.area());
    }
    if (!alpha) return;
    std::transform(
        image.pixels.begin(), image.pixels.end(), &planes[area + 2 * small.area()],
        [](Rgba16 pixel) { return code(0, 1023.0F / 65535 * static_cast<float>(pixel.alpha)); });
}

}  // namespace starwheel
