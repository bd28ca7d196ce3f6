#pragma once

#include "base/typeface.h"
#include "effects/effect.h"

namespace starwheel {

// What a layer whose `font_size` changes may keep of sizes other than the one in use.
inline constexpr double most_spare_text_bytes = 24e6;

// A title, or a scroller.
struct Text final : Effect {
    std::string text = "Starwheel";
    std::string font;
    std::string font_file;
    Curve<double> font_size = 120;
    double letter_spacing = 0;
    Choice align{static_cast<size_t>(Align::center)};
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;
    double width = 0.88;
    Curve<Colors> colors = Colors{{255, 255, 255}};
    double outline = 0;
    Curve<Color> outline_color = Color{};
    Curve<double> glow = 0;
    double glow_size = 40;
    Curve<Color> glow_color = Color{0x40, 0x70, 0xff};
    Rate scroll = 0;
    Curve<double> wave = 0;
    double wave_length = 900;
    double wave_rate = 0.5;
    Seconds countdown;
    std::string zero_text;

    std::shared_ptr<const Typeface> typeface;
    TextMetrics as_one_line;  // In the scene's pixels.
    TextTraits traits;

    Params params() override;
    [[nodiscard]] std::string_view starting_keys() const override {
        return R"(
font_size = 132
letter_spacing = 0.08
colors = ["#ffffff", "#ffffff", "#b8dcff"]
glow = 0.5
glow_color = "#2080ff"
)";
    }
    [[nodiscard]] bool is_overlay() const override { return true; }
    std::optional<ParamError> prepare(const AssetLoader& load) override;
    // A line that stands still is placed quite differently from one that scrolls.
    [[nodiscard]] bool continues_into(const Effect& changed) const override {
        return countdown_s() == 0 && !scroll.is_still() &&
               !static_cast<const Text&>(changed).scroll.is_still();
    }
    [[nodiscard]] double rate_trim(const Rate& rate, double loop_s) const override {
        return &rate == &scroll ? scroll_fit(as_one_line.size.width, 1, loop_s).extra_speed : 0;
    }
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] double countdown_s() const override { return countdown.count; }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;

    // How a scroller of this length closes the loop: its copies' distance, and what is added to its
    // speed.
    struct ScrollFit {
        double pitch;
        double extra_speed;
    };
    [[nodiscard]] ScrollFit scroll_fit(double length, double scale, double loop_s) const;
    [[nodiscard]] std::string shown_text() const;
    // Unwrapped and without an outline. It refers to `words`.
    [[nodiscard]] TextSpec spec_at(std::string_view words, double size) const;
};

}  // namespace starwheel
