#pragma once

#include <string_view>
#include <vector>

#include "base/image.h"
#include "scene/timing.h"

namespace starwheel {

enum class Glyphs { blocks, braille, ascii };
enum class Inks { true_color, palette, none };

struct Cell {
    char32_t glyph = U' ';
    Color ink = {};
    Color paper = {};

    bool operator==(const Cell&) const = default;
};

// Turns pictures into a terminal's cells.
class CellCanvas {
public:
    CellCanvas(Glyphs glyphs, Inks inks) : glyphs_(glyphs), inks_(inks) {}

    // Whether a dot is only on or off.
    [[nodiscard]] bool is_two_tone() const {
        return glyphs_ != Glyphs::blocks || inks_ == Inks::none;
    }
    // The size of picture that `paint` takes.
    Size fit(Size cells, const Scene& scene, const Timing& timing);
    void paint(const Image& image);
    // Over the picture, with anything but ASCII replaced, and cut at the edge.
    void write(int column, int row, std::string_view text, Color paper);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::span<const Cell> cells() const { return cells_; }

private:
    const Image& pooled(const Image& image);
    void paint_dots(const Image& image);

    Glyphs glyphs_;
    Inks inks_;
    Size size_;
    Size dots_;
    int oversampling_ = 1;
    bool keeps_brightest_ = true;
    Image pooled_;
    std::vector<Cell> cells_;
};

}  // namespace starwheel
