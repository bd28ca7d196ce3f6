#pragma once

#include "base/typeface.h"
#include "effects/billboard/keys.h"
#include "effects/effect.h"
#include "effects/text/crawl.h"

namespace starwheel {

// What a layer whose `font_size` changes may keep of sizes other than the one in use.
inline constexpr double most_spare_text_bytes = 24e6;

inline constexpr size_t max_crawl_characters = 20000;

// A title, a scroller or a crawl.
struct Text final : Effect {
    std::string text = "Starwheel";
    std::string text_file;
    std::string font;
    std::string font_file;
    Curve<double> font_size = 120;
    double letter_spacing = 0;
    Choice align{static_cast<size_t>(Align::center)};
    Curve<double> center_x = 0.5;
    Curve<double> center_y = 0.5;
    double width = 0.88;
    double height = 0.92;
    Curve<double> scale = 1;
    BillboardKeys billboard;
    Curve<Colors> colors = Colors{{255, 255, 255}};
    double outline = 0;
    Curve<Color> outline_color = Color{};
    Curve<double> glow = 0;
    double glow_size = 40;
    Curve<Color> glow_color = Color{0x40, 0x70, 0xff};
    Rate scroll = 0;
    Rate rise = 0;
    double heading_scale = 1;
    Curve<double> wave = 0;
    double wave_length = 900;
    double wave_rate = 0.5;
    Seconds countdown;
    std::string zero_text;

    std::shared_ptr<const Typeface> typeface;
    TextMetrics as_one_line;  // In the scene's pixels.
    TextTraits traits;
    std::string file_text;
    CrawlLayout crawl;  // If it rises.

    Params params() override;
    [[nodiscard]] std::string_view starting_keys() const override {
        return R"(
font_size = 132
letter_spacing = 0.08
colors = ["#ffffff", "#ffffff", "#b8dcff"]
outline = 3
outline_color = "#06102c"
glow = 0.5
glow_color = "#2080ff"
)";
    }
    void adapt_defaults() override;
    [[nodiscard]] bool is_overlay() const override { return true; }
    std::optional<ParamError> prepare(const AssetLoader& load) override;
    // A line that stands still is placed quite differently from one that scrolls.
    [[nodiscard]] bool continues_into(const Effect& changed) const override {
        const auto scrolls_flat = [](const Text& own) {
            return !own.scroll.is_still() && !own.is_billboard();
        };
        return countdown_s() == 0 && scrolls_flat(*this) &&
               scrolls_flat(static_cast<const Text&>(changed));
    }
    [[nodiscard]] double rate_trim(const Rate& rate, double loop_s) const override {
        return &rate == &scroll ? scroll_fit(as_one_line.size.width, 1, loop_s).extra_speed : 0;
    }
    [[nodiscard]] LoopInfo loop_info(double loop_s) const override;
    [[nodiscard]] double countdown_s() const override { return countdown.count; }
    [[nodiscard]] double play_time_s() const override;
    [[nodiscard]] const FlightCamera* camera() const override { return billboard.camera(); }
    FlightCamera* camera() override { return billboard.camera(); }
    [[nodiscard]] Cost cost(const RenderContext& context) const override;
    [[nodiscard]] std::unique_ptr<Animation> animate(const RenderContext& context) const override;

    // How a scroller of this length closes the loop: its copies' distance, and what is added to its
    // speed.
    struct ScrollFit {
        double pitch;
        double extra_speed;
    };
    [[nodiscard]] ScrollFit scroll_fit(double length, double pixel, double loop_s) const;
    [[nodiscard]] std::string shown_text() const;
    [[nodiscard]] bool rises() const { return !rise.is_still(); }
    // Otherwise it lies flat in the frame, at the size that it is drawn.
    [[nodiscard]] bool is_billboard() const {
        return billboard.in_use() || !is_always(scale, 1) || rises();
    }
    // Whether its letters keep their colours and their places within the block.
    [[nodiscard]] bool has_constant_paint() const;
    // How far outline, glow and wave reach past the letters, in the scene's pixels.
    [[nodiscard]] double reach() const;
    // For `draw_masks`, where one of the scene's pixels is `pixel` long.
    [[nodiscard]] int glow_radius(double pixel) const;
    // The phase of the wave, in turns.
    [[nodiscard]] double ripple_at(double time_s, double loop_s) const;
    // The middle of a block of this length along one side of the frame, in pixels.
    [[nodiscard]] double middle_at(const Curve<double>& center, int Size::*side, double time_s,
                                   double length, const RenderContext& context) const;
    // Unwrapped and without an outline. It refers to `words`.
    [[nodiscard]] TextSpec spec_at(std::string_view words, double size) const;

private:
    Params letter_params();
    Params motion_params();
    std::optional<ParamError> read_text_file(const AssetLoader& load);
};

}  // namespace starwheel
