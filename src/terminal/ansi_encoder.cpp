#include "terminal/ansi_encoder.h"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace starwheel {
namespace {

constexpr size_t most_bytes_in_cell = 64;

char* put(std::string_view text, char* out) {
    return std::copy(text.begin(), text.end(), out);
}

char* put(size_t number, char* out) {
    return std::to_chars(out, out + 8, number).ptr;
}

// ";N" for each level, and its length in the last byte.
constexpr auto level_texts = [] {
    std::array<std::array<char, 8>, 256> texts{};
    for (size_t level = 0; level < texts.size(); ++level) {
        size_t length = 0;
        texts[level][length++] = ';';
        for (const size_t place : {100U, 10U, 1U}) {
            if (level >= place || place == 1)
                texts[level][length++] = static_cast<char>('0' + level / place % 10);
        }
        texts[level].back() = static_cast<char>(length);
    }
    return texts;
}();

char* put_level(uint32_t level, char* out) {
    std::memcpy(out, level_texts[level & 0xff].data(), 4);
    return out + level_texts[level & 0xff].back();
}

// Every glyph is ASCII or three bytes of UTF-8.
char* put_glyph(char32_t glyph, char* out) {
    if (glyph < 0x80) {
        *out = static_cast<char>(glyph);
        return out + 1;
    }
    out[0] = static_cast<char>(0xe0 | glyph >> 12);
    out[1] = static_cast<char>(0x80 | (glyph >> 6 & 0x3f));
    out[2] = static_cast<char>(0x80 | (glyph & 0x3f));
    return out + 3;
}

// The nearest colour in xterm's 6x6x6 cube and its 24 greys.
uint32_t nearest_of_256(Color color) {
    constexpr uint32_t black = 16;
    if (std::max({color.red, color.green, color.blue}) < 20) return black;
    const auto step_of = [](int level) { return level < 48 ? 0 : std::max((level - 35) / 40, 1); };
    const auto level_of = [](int step) { return step == 0 ? 0 : 55 + 40 * step; };
    const int grey = std::clamp((color.red + color.green + color.blue - 9) / 30, 0, 23);
    int cube = 0;
    int cube_error = 0;
    int grey_error = 0;
    for (const int level : {color.red, color.green, color.blue}) {
        cube = 6 * cube + step_of(level);
        cube_error += (level - level_of(step_of(level))) * (level - level_of(step_of(level)));
        grey_error += (level - 8 - 10 * grey) * (level - 8 - 10 * grey);
    }
    return static_cast<uint32_t>(grey_error < cube_error ? 232 + grey : 16 + cube);
}

}  // namespace

uint32_t AnsiEncoder::code_of(Color color) const {
    if (color_mode_ == ColorMode::none) return 0;
    if (color_mode_ == ColorMode::palette) return nearest_of_256(color);
    return uint32_t{color.red} << 16 | uint32_t{color.green} << 8 | color.blue;
}

AnsiEncoder::EncodedCell AnsiEncoder::encode(const Cell& cell) const {
    const uint32_t background = code_of(cell.background);
    const uint32_t foreground =
        cell.foreground == cell.background ? background : code_of(cell.foreground);
    const bool is_blank =
        cell.glyph == U' ' || (color_mode_ != ColorMode::none && foreground == background);
    return is_blank ? EncodedCell{U' ', background, background}
                    : EncodedCell{cell.glyph, foreground, background};
}

char* AnsiEncoder::put_color(char layer, uint32_t code, char* out) const {
    *out++ = layer;
    if (color_mode_ == ColorMode::palette) return put_level(code, put("8;5", out));
    return put_level(code, put_level(code >> 8, put_level(code >> 16, put("8;2", out))));
}

char* AnsiEncoder::put_cell(EncodedCell cell, char* out) {
    if (color_mode_ == ColorMode::none) return put_glyph(cell.glyph, out);
    // The lower half-block, with the colours swapped, may save an escape sequence.
    if (cell.glyph == U'▀' && (cell.foreground == background_ || cell.background == foreground_))
        cell = {U'▄', cell.background, cell.foreground};
    const bool new_foreground =
        cell.glyph != U' ' && std::exchange(foreground_, cell.foreground) != cell.foreground;
    const bool new_background = std::exchange(background_, cell.background) != cell.background;
    if (new_foreground || new_background) {
        out = put("\x1b[", out);
        if (new_foreground) out = put_color('3', foreground_, out);
        if (new_foreground && new_background) *out++ = ';';
        if (new_background) out = put_color('4', background_, out);
        *out++ = 'm';
    }
    return put_glyph(cell.glyph, out);
}

std::string_view AnsiEncoder::update(const CellCanvas& canvas) {
    const std::span<const Cell> cells = canvas.cells();
    if (shown_.size() != cells.size()) {
        shown_.assign(cells.size(), {0, unknown, unknown});
        bytes_.resize(cells.size() * most_bytes_in_cell);
        foreground_ = background_ = unknown;
    }
    char* out = bytes_.data();
    const auto width = static_cast<size_t>(canvas.size().width);
    for (size_t row = 0, i = 0; i < cells.size(); ++row) {
        size_t cursor = SIZE_MAX;
        for (size_t column = 0; column < width; ++column, ++i) {
            const EncodedCell cell = encode(cells[i]);
            if (std::exchange(shown_[i], cell) == cell) continue;
            if (cursor == SIZE_MAX) {
                out = put("H", put(column + 1, put(";", put(row + 1, put("\x1b[", out)))));
            } else if (cursor != column) {
                out = put("C", put(column - cursor, put("\x1b[", out)));
            }
            out = put_cell(cell, out);
            cursor = column + 1;
        }
    }
    return {bytes_.data(), out};
}

}  // namespace starwheel
