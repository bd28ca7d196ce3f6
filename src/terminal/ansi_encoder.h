#pragma once

#include <string>

#include "terminal/canvas.h"

namespace starwheel {

// Encodes the changes from one canvas of cells to the next as ANSI escape sequences and UTF-8.
class AnsiEncoder {
public:
    explicit AnsiEncoder(ColorMode color_mode) : color_mode_(color_mode) {}

    // Makes the next update write every cell.
    void invalidate() { shown_.clear(); }
    // The bytes to send, which last until the next call; none if no cell has changed.
    std::string_view update(const CellCanvas& canvas);

private:
    static constexpr uint32_t unknown = UINT32_MAX;

    // A cell with the terminal's codes for its colours.
    struct EncodedCell {
        char32_t glyph;
        uint32_t foreground;
        uint32_t background;

        bool operator==(const EncodedCell&) const = default;
    };

    [[nodiscard]] uint32_t code_of(Color color) const;
    [[nodiscard]] EncodedCell encode(const Cell& cell) const;
    char* put_cell(EncodedCell cell, char* out);
    char* put_color(char layer, uint32_t code, char* out) const;

    ColorMode color_mode_;
    std::vector<EncodedCell> shown_;
    std::string bytes_;
    uint32_t foreground_ = unknown;
    uint32_t background_ = unknown;
};

}  // namespace starwheel
