#include "api/lent_typeface.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace starwheel::api {
namespace {

class LentTypeface final : public Typeface {
public:
    LentTypeface(const starwheel_assets& assets, const starwheel_font_extras& extras,
                 std::string font, bool is_file)
        : assets_(assets), extras_(extras), font_(std::move(font)), is_file_(is_file) {}

    [[nodiscard]] TextTraits inspect(const TextSpec& spec) const override {
        TextTraits traits;
        if (extras_.inspect_text == nullptr) return traits;
        with_text(spec, [&](const starwheel_text* text) {
            int has_color = 0;
            const char* const notes = extras_.inspect_text(assets_.user, text, &has_color);
            traits.has_color_glyphs = has_color != 0 && extras_.draw_color_text != nullptr;
            for (const std::string_view note : split(notes != nullptr ? notes : "", '\n')) {
                if (!note.empty()) traits.notes.emplace_back(note);
            }
        });
        return traits;
    }

    [[nodiscard]] TextMetrics measure(const TextSpec& spec) const override {
        starwheel_text_block block{0, 0, 1};
        with_text(spec, [&](const starwheel_text* text) {
            assets_.measure_text(assets_.user, text, &block);
        });
        return {{std::max(block.width, 0), std::max(block.height, 0)}, std::max(block.lines, 1)};
    }

    void draw(const TextSpec& spec, int margin, CoverageMask& mask) const override {
        with_text(spec, [&](const starwheel_text* text) {
            assets_.draw_text(assets_.user, text, margin, mask.levels.data(), mask.size.width,
                              mask.size.height);
        });
    }

    void draw_in_color(const TextSpec& spec, int margin, uint8_t level,
                       Image& image) const override {
        with_text(spec, [&](const starwheel_text* text) {
            extras_.draw_color_text(assets_.user, text, margin, level,
                                    reinterpret_cast<uint8_t*>(image.pixels.data()),
                                    image.size.width, image.size.height);
        });
    }

private:
    // Calls `use` with the spec in C's terms.
    template <class Use>
    void with_text(const TextSpec& spec, const Use& use) const {
        // The host may answer with the very string that it was given.
        const std::string style(spec.style);
        const char* const styled =
            extras_.choose_style != nullptr && !spec.style.empty()
                ? extras_.choose_style(assets_.user, font_.c_str(), style.c_str())
                : nullptr;
        const std::string font = styled != nullptr ? styled : font_;
        const std::string words(spec.text);
        const starwheel_text text{font.c_str(),        is_file_,
                                  words.c_str(),       spec.size,
                                  spec.letter_spacing, spec.most_width,
                                  spec.breaks_words,   static_cast<starwheel_align>(spec.align),
                                  spec.outline};
        use(&text);
    }

    starwheel_assets assets_;
    starwheel_font_extras extras_;
    std::string font_;
    bool is_file_;
};

}  // namespace

Result<std::shared_ptr<const Typeface>> lent_typeface(const starwheel_assets& assets,
                                                      const starwheel_font_extras& extras,
                                                      const std::string& font, bool is_file) {
    const char* const cause = assets.check_font != nullptr
                                  ? assets.check_font(assets.user, font.c_str(), is_file)
                                  : nullptr;
    if (cause != nullptr)
        return Error{fmt::format("cannot use the font {}: {}", in_quotes(font), cause)};
    return std::shared_ptr<const Typeface>(
        std::make_shared<LentTypeface>(assets, extras, font, is_file));
}

}  // namespace starwheel::api
