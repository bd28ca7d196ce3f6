#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "base/typeface.h"

namespace starwheel {

inline constexpr std::string_view clock_placeholder = "{time}";

inline bool has_clock(std::string_view text) {
    return text.find(clock_placeholder) != std::string_view::npos;
}

// A font that writes a clock wherever a text has the placeholder. Every digit has a cell of one
// width, so nothing moves as the clock runs. The font is asked once for each digit and for the
// words round the clock, and its answers are kept: so, unlike other typefaces, one thread at a time
// uses this.
class ClockTypeface final : public Typeface {
public:
    explicit ClockTypeface(std::shared_ptr<const Typeface> font) : font_(std::move(font)) {}

    // Digits and colons.
    void set_clock(std::string clock) { clock_ = std::move(clock); }

    [[nodiscard]] TextTraits inspect(const TextSpec& spec) const override {
        return font_->inspect(spec);
    }
    [[nodiscard]] TextMetrics measure(const TextSpec& spec) const override;
    void draw(const TextSpec& spec, int margin, CoverageMask& mask) const override;
    void draw_in_color(const TextSpec& spec, int margin, uint8_t level,
                       Image& image) const override;
    [[nodiscard]] bool has_hard_pixels() const override { return font_->has_hard_pixels(); }

private:
    // A part of the text that the font draws whole, and its corner in the block.
    struct Piece {
        TextSpec spec;
        int x = 0;
        int y = 0;
    };
    struct Block {
        std::vector<Piece> pieces = {};
        TextMetrics metrics = {{0, 0}, 0};
    };
    // The text, size, most width, most height and outline. The rest of a spec follows from those.
    using Key = std::tuple<std::string, double, double, int, double>;

    [[nodiscard]] Block lay_out(const TextSpec& spec, bool places_rows) const;
    [[nodiscard]] Block lay_out_clock_line(const TextSpec& line, bool places_rows) const;
    [[nodiscard]] int width_of(const TextSpec& like, std::string_view text) const;
    [[nodiscard]] int drop_of_words(const TextSpec& words) const;
    [[nodiscard]] const TextMetrics& metrics_of(const TextSpec& spec) const;
    [[nodiscard]] const CoverageMask& mask_of(const TextSpec& spec) const;
    void forget_if_full() const;

    std::shared_ptr<const Typeface> font_;
    std::string clock_;
    mutable std::map<Key, TextMetrics> metrics_;
    mutable std::map<Key, CoverageMask> masks_;
    mutable std::map<std::pair<Key, uint8_t>, Image> images_;
    mutable size_t kept_bytes_ = 0;
};

}  // namespace starwheel
