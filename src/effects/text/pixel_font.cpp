#include "effects/text/pixel_font.h"

#include <algorithm>
#include <cmath>

#include "effects/text/pixel_glyphs.h"

namespace starwheel {
namespace {

constexpr int rows_per_em = 8;

struct GlyphLine : std::vector<PixelGlyph> {
    bool is_wrapped = false;  // Otherwise it ends its paragraph.
};

// Lines of at most `room` glyphs, unless a word is longer and may not be broken.
std::vector<GlyphLine> wrapped(const std::vector<PixelGlyph>& glyphs, size_t room,
                               bool breaks_words) {
    std::vector<GlyphLine> lines(1);
    for (const PixelGlyph& glyph : glyphs) {
        GlyphLine& line = lines.back();
        const bool is_full = line.size() >= room;
        if (glyph.separator == '\n' || (is_full && glyph.separator == ' ')) {
            line.is_wrapped = glyph.separator == ' ';
            lines.emplace_back();
            continue;
        }
        if (is_full) {
            const auto space =
                std::find_if(line.rbegin(), line.rend() - 1,
                             [](const PixelGlyph& own) { return own.separator == ' '; });
            if (space != line.rend() - 1) {
                GlyphLine word;
                word.assign(space.base(), line.end());
                line.is_wrapped = true;
                line.erase(space.base() - 1, line.end());
                lines.push_back(std::move(word));
            } else if (breaks_words) {
                lines.emplace_back();
            }
        }
        lines.back().push_back(glyph);
    }
    return lines;
}

bool is_space_glyph(const PixelGlyph& glyph) {
    return glyph.separator == ' ';
}

int spaces_to_widen(const GlyphLine& line) {
    return line.is_wrapped
               ? static_cast<int>(std::count_if(line.begin(), line.end(), is_space_glyph))
               : 0;
}

// Lengths are in pixels, and a dot is `dot` pixels a side.
struct PixelLayout {
    explicit PixelLayout(const TextSpec& spec) {
        dot = static_cast<int>(std::lround(spec.size / rows_per_em));
        if (spec.most_height > 0) dot = std::min(dot, spec.most_height / PixelGlyph::capital_rows);
        dot = std::max(dot, 1);
        gap = std::max(0, dot + static_cast<int>(std::lround(spec.letter_spacing)));
        pitch = PixelGlyph::width * dot + gap;
        const size_t room =
            spec.most_width > 0
                ? std::max<size_t>(static_cast<size_t>((spec.most_width + gap) / pitch), 1)
                : SIZE_MAX;
        lines = wrapped(pixel_glyphs_of(spec.text).glyphs, room, spec.breaks_words);

        // Accents over capitals need two more rows in each line.
        const int accent_rows = rows_used().first < -1 ? 2 : 0;
        line_height = (10 + accent_rows) * dot;
        first_top = 3 * dot / 2 + accent_rows * dot;
        height = line_count() * line_height;
        if (spec.most_height > 0 && height > spec.most_height) pack(spec.most_height / dot);
        for (const GlyphLine& line : lines) width = std::max(width, width_of(line));
        if (spec.align == Align::justify &&
            std::any_of(lines.begin(), lines.end(), spaces_to_widen))
            width = std::max(width, static_cast<int>(room) * pitch - gap);
    }

    [[nodiscard]] int line_count() const { return static_cast<int>(lines.size()); }
    [[nodiscard]] int width_of(const GlyphLine& line) const {
        return std::max(static_cast<int>(line.size()) * pitch - gap, 0);
    }

    // The first row and one past the last, taking in at least a capital's.
    [[nodiscard]] std::pair<int, int> rows_used() const {
        std::pair<int, int> rows{0, PixelGlyph::capital_rows};
        for (const GlyphLine& line : lines) {
            for (const PixelGlyph& glyph : line)
                rows = {std::min(rows.first, glyph.top()), std::max(rows.second, glyph.bottom())};
        }
        return rows;
    }

    // Leaves one blank row between lines and none round them. If that is not enough it squeezes
    // tails and accents, and then leaves out the lines that would be cut.
    void pack(int most_rows) {
        const auto lines_that_fit = [&] {
            const std::pair<int, int> rows = rows_used();
            return (most_rows + 1) / (rows.second - rows.first + 1);
        };
        if (lines_that_fit() < line_count()) {
            for (GlyphLine& line : lines) {
                for (PixelGlyph& glyph : line) glyph = glyph.squeezed();
            }
            lines.resize(static_cast<size_t>(std::clamp(lines_that_fit(), 1, line_count())));
        }
        const std::pair<int, int> rows = rows_used();
        line_height = (rows.second - rows.first + 1) * dot;
        first_top = -rows.first * dot;
        height = line_count() * line_height - dot;
    }

    int dot = 1;
    int gap = 0;
    int pitch = 0;
    int line_height = 0;
    int first_top = 0;  // Of the first line's capitals.
    int width = 0;
    int height = 0;
    std::vector<GlyphLine> lines;
};

void draw_glyph(const PixelGlyph& glyph, int left, int top, int dot, int outline,
                CoverageMask& mask) {
    int row = PixelGlyph::first_row;
    for (const int bits : glyph.rows) {
        for (int column = 0; column < PixelGlyph::width; ++column) {
            for (int y = -outline; (bits << column & 16) != 0 && y < dot + outline; ++y)
                std::fill_n(
                    mask.row(top + row * dot + y) + left + ptrdiff_t{column} * dot - outline,
                    dot + 2 * outline, uint8_t{255});
        }
        ++row;
    }
}

class PixelFont final : public Typeface {
public:
    [[nodiscard]] TextTraits inspect(const TextSpec& spec) const override {
        const PixelText text = pixel_glyphs_of(spec.text);
        TextTraits traits;
        if (!text.replaced.empty())
            traits.notes.push_back("the pixel font draws plainer marks in place of " +
                                   list_characters(text.replaced));
        if (!text.missing.empty())
            traits.notes.push_back("the pixel font draws boxes in place of " +
                                   list_characters(text.missing));
        return traits;
    }

    [[nodiscard]] TextMetrics measure(const TextSpec& spec) const override {
        const PixelLayout layout(spec);
        return {{layout.width, layout.height}, layout.line_count()};
    }

    void draw(const TextSpec& spec, int margin, CoverageMask& mask) const override {
        const PixelLayout layout(spec);
        int top = margin + layout.first_top;
        for (const GlyphLine& line : layout.lines) {
            const bool justifies = spec.align == Align::justify;
            int spare = layout.width - layout.width_of(line);
            int spaces = justifies ? spaces_to_widen(line) : 0;
            int left = margin + (justifies ? 0 : spare * static_cast<int>(spec.align) / 2);
            for (const PixelGlyph& glyph : line) {
                draw_glyph(glyph, left, top, layout.dot, static_cast<int>(std::ceil(spec.outline)),
                           mask);
                const int extra = is_space_glyph(glyph) && spaces > 0 ? spare / spaces-- : 0;
                spare -= extra;
                left += layout.pitch + extra;
            }
            top += layout.line_height;
        }
    }

    [[nodiscard]] bool has_hard_pixels() const override { return true; }
};

}  // namespace

std::shared_ptr<const Typeface> pixel_font() {
    return std::make_shared<PixelFont>();
}

}  // namespace starwheel
