#include "api/lent_typeface.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace starwheel::api {
namespace {

class LentTypeface final : public Typeface {
public:
    LentTypeface(const starwheel_assets& assets, std::string font, bool is_file)
        : assets_(assets), font_(std::move(font)), is_file_(is_file) {}

    [[nodiscard]] TextTraits inspect(const TextSpec& /*spec*/) const override { return {}; }

    [[nodiscard]] TextMetrics measure(const TextSpec& spec) const override {
        const std::string words(spec.text);
        const starwheel_text text = text_of(spec, words);
        starwheel_text_block block{0, 0, 1};
        assets_.measure_text(assets_.user, &text, &block);
        return {{std::max(block.width, 0), std::max(block.height, 0)}, std::max(block.lines, 1)};
    }

    void draw(const TextSpec& spec, int margin, CoverageMask& mask) const override {
        const std::string words(spec.text);
        const starwheel_text text = text_of(spec, words);
        assets_.draw_text(assets_.user, &text, margin, mask.levels.data(), mask.size.width,
                          mask.size.height);
    }

private:
    [[nodiscard]] starwheel_text text_of(const TextSpec& spec, const std::string& words) const {
        return {font_.c_str(),       is_file_,
                words.c_str(),       spec.size,
                spec.letter_spacing, spec.most_width,
                spec.breaks_words,   static_cast<starwheel_align>(spec.align),
                spec.outline};
    }

    starwheel_assets assets_;
    std::string font_;
    bool is_file_;
};

}  // namespace

Result<std::shared_ptr<const Typeface>> lent_typeface(const starwheel_assets& assets,
                                                      const std::string& font, bool is_file) {
    const char* const cause = assets.check_font != nullptr
                                  ? assets.check_font(assets.user, font.c_str(), is_file)
                                  : nullptr;
    if (cause != nullptr)
        return Error{fmt::format("cannot use the font {}: {}", in_quotes(font), cause)};
    return std::shared_ptr<const Typeface>(std::make_shared<LentTypeface>(assets, font, is_file));
}

}  // namespace starwheel::api
