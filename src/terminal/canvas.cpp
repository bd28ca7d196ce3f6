#include "terminal/canvas.h"

#include <algorithm>

namespace starwheel {
namespace {

// Blue counts for more than it does in luminance, or a blue star would never show.
int brightness(Rgba pixel) {
    return (3 * pixel.red + 3 * pixel.green + 2 * pixel.blue) / 8;
}

Color color_of(Rgba pixel) {
    return {pixel.red, pixel.green, pixel.blue};
}

// Raises a colour half way to full brightness, since the glyph already shows how bright it is.
Color brightened(Rgba pixel) {
    const int top = std::max({int{pixel.red}, int{pixel.green}, int{pixel.blue}, 1});
    const auto lift = [&](int level) {
        return static_cast<uint8_t>(level * (255 + top) / (2 * top));
    };
    return {lift(pixel.red), lift(pixel.green), lift(pixel.blue)};
}

struct Levels {
    explicit Levels(const Image& image) {
        int64_t sum = 0;
        for (const Rgba pixel : image.pixels) {
            sum += brightness(pixel);
            least = std::min(least, brightness(pixel));
            most = std::max(most, brightness(pixel));
        }
        const auto mean = static_cast<int>(sum / std::ssize(image.pixels));
        threshold = mean + std::max((most - mean) / 7, 2);
        most = std::max(most, least + 48);
    }

    int least = 255;
    int most = 0;
    int threshold;  // A little above the mean, which suits both a sky and a spiral.
};

}  // namespace

Size CellCanvas::fit(Size cells, const Scene& scene, const Timing& timing) {
    const int across = glyphs_ == Glyphs::braille ? 2 : 1;
    size_ = cells;
    dots_ = {across * cells.width, 2 * across * cells.height};
    cells_.resize(cells.area());
    // A fixed grid is drawn at least at its own size, or most of its stars would be skipped.
    const Size grid = timing.has_native_size() ? timing.native_size() : scene.canvas.grid;
    const int needed =
        std::max(grid.width * 4 / 3 / dots_.width, grid.height * 4 / 3 / dots_.height);
    oversampling_ = std::clamp(grid.area() > 0 ? needed + 1 : 1, 1,
                               std::max(2048 / std::max(dots_.width, dots_.height), 1));
    oversampling_ = std::min(oversampling_, 16);
    keeps_brightest_ = !timing.fills_screen();
    return {dots_.width * oversampling_, dots_.height * oversampling_};
}

const Image& CellCanvas::downsampled(const Image& image) {
    if (oversampling_ == 1) return image;
    downsampled_.resize(dots_);
    for (int y = 0; y < dots_.height; ++y) {
        for (int x = 0; x < dots_.width; ++x) {
            std::array<int, 3> kept{};
            const auto keep = [&](int& so_far, int level) {
                so_far = keeps_brightest_ ? std::max(so_far, level) : so_far + level;
            };
            for (int row = y * oversampling_; row < (y + 1) * oversampling_; ++row) {
                const Rgba* const pixels = image.row(row) + ptrdiff_t{x} * oversampling_;
                for (const Rgba pixel : std::span(pixels, pixels + oversampling_)) {
                    keep(kept[0], pixel.red);
                    keep(kept[1], pixel.green);
                    keep(kept[2], pixel.blue);
                }
            }
            const int count = keeps_brightest_ ? 1 : oversampling_ * oversampling_;
            const auto level = [&](size_t c) { return static_cast<uint8_t>(kept[c] / count); };
            downsampled_.row(y)[x] = {level(0), level(1), level(2), 255};
        }
    }
    return downsampled_;
}

void CellCanvas::paint(const Image& image) {
    const Image& dots = downsampled(image);
    if (is_two_tone()) return paint_dots(dots);
    auto cell = cells_.begin();
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x)
            *cell++ = {U'▀', color_of(dots.row(2 * y)[x]), color_of(dots.row(2 * y + 1)[x])};
    }
}

void CellCanvas::paint_dots(const Image& image) {
    constexpr std::string_view ramp = " .,:-=+*#%@";
    constexpr char32_t halves[] = {U' ', U'▀', U'▄', U'█'};
    constexpr int braille_bits[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    const Levels levels(image);
    const int across = dots_.width / size_.width;
    auto cell = cells_.begin();
    for (int row = 0; row < size_.height; ++row) {
        for (int column = 0; column < size_.width; ++column) {
            Rgba brightest{};
            int lit = 0;
            for (int y = 0; y < 2 * across; ++y) {
                for (int x = 0; x < across; ++x) {
                    const Rgba pixel = image.row(2 * across * row + y)[across * column + x];
                    if (brightness(pixel) > levels.threshold) lit |= braille_bits[y][x];
                    if (brightness(pixel) > brightness(brightest)) brightest = pixel;
                }
            }
            const int shade = std::max(brightness(brightest) - levels.least, 0) *
                              static_cast<int>(ramp.size()) / (levels.most - levels.least + 1);
            const char32_t glyph = glyphs_ == Glyphs::ascii
                                       ? static_cast<char32_t>(ramp[static_cast<size_t>(shade)])
                                   : glyphs_ == Glyphs::blocks ? halves[lit]
                                   : lit == 0                  ? U' '
                                              : U'⠀' + static_cast<char32_t>(lit);
            *cell++ = {glyph, brightened(brightest), {}};
        }
    }
}

void CellCanvas::write(int column, int row, std::string_view text, Color background) {
    if (row < 0 || row >= size_.height) return;
    for (const char byte : text) {
        const bool continues = (byte & 0xc0) == 0x80;
        if (continues || column >= size_.width) continue;
        const char32_t glyph = byte >= ' ' && byte <= '~' ? static_cast<char32_t>(byte) : U'?';
        cells_[Size{size_.width, row}.area() + static_cast<size_t>(column++)] = {
            glyph, {255, 255, 255}, background};
    }
}

}  // namespace starwheel
