#pragma once

#include <string_view>
#include <vector>

#include "base/image.h"
#include "scene/timing.h"

namespace starwheel {

enum class Glyphs { blocks, braille, ascii };
enum class ColorMode { true_color, palette, none };

struct Cell {
    char32_t glyph = U' ';
    Color foreground = {};
    Color background = {};

    bool operator==(const Cell&) const = default;
};

// Turns pictures into a terminal's cells.
class CellCanvas {
public:
    CellCanvas(Glyphs glyphs, ColorMode color_mode) : glyphs_(glyphs), color_mode_(color_mode) {}

    // Whether a dot is only on or off.
    [[nodiscard]] bool is_two_tone() const {
        return glyphs_ != Glyphs::blocks || color_mode_ == ColorMode::none;
    }
    // Resizes the canvas to that many cells. Returns the size of picture that `paint` then takes.
    Size fit(Size cells, const Scene& scene, const Timing& timing);
    void paint(const Image& image);
    // Writes text over the picture, cut at the edge. Anything but ASCII becomes '?'.
    void write(int column, int row, std::string_view text, Color background);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::span<const Cell> cells() const { return cells_; }

private:
    const Image& downsampled(const Image& image);
    void paint_dots(const Image& image);

    Glyphs glyphs_;
    ColorMode color_mode_;
    Size size_;
    Size dots_;
    int oversampling_ = 1;
    bool keeps_brightest_ = true;
    Image downsampled_;
    std::vector<Cell> cells_;
};

}  // namespace starwheel
