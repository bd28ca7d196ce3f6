#include "effects/text/text.h"

#include <fmt/format.h>

#include "base/text.h"
#include "effects/billboard/animation.h"
#include "effects/cycle.h"
#include "effects/text/clock_typeface.h"
#include "effects/text/countdown.h"
#include "effects/text/paragraphs.h"
#include "effects/text/pixel_font.h"

namespace starwheel {
namespace {

constexpr std::string_view align_names[] = {"left", "center", "right", "justify"};

}  // namespace

Params Text::params() {
    return joined({letter_params(), glow_params(glow, glow_size, glow_color), billboard.params(),
                   motion_params()});
}

Params Text::letter_params() {
    return {
        {.key = "text",
         .field = &text,
         .help = "What it says, in up to 2000 characters. It is never markup.",
         .section = "Text",
         .editor_hint = EditorHint::prose},
        {.key = "text_file",
         .field = &text_file,
         .unit = file_unit,
         .help =
             "A UTF-8 text file, relative to the scene file, in place of that. If the text rises, "
             "it may have 20000 characters."},
        {.key = "font",
         .field = &font,
         .help =
             R"(A system font, such as "DejaVu Serif Bold", or "pixel". Empty is "Inter Bold" or else the system's sans-serif, and on a canvas "pixel".)"},
        {.key = "font_file",
         .field = &font_file,
         .unit = file_unit,
         .help =
             R"(A TrueType, OpenType or WOFF file, relative to the scene file, in place of that. `font` may then name one of its styles, such as "Black".)"},
        {.key = "font_size",
         .field = &font_size,
         .range = {4, 1000},
         .unit = "px",
         .help = "Still text shrinks from this until it fits."},
        {.key = "letter_spacing",
         .field = &letter_spacing,
         .range = {-0.2, 2},
         .unit = "em",
         .help = "Extra room between letters, except in scripts that join them."},
        {.key = "align",
         .field = &align,
         .choices = align_names,
         .help = "How lines lie within the block."},
        {.key = "center_x",
         .field = &center_x,
         .range = {-2, 3},
         .help = "The block's middle. A constant from 0 to 1 keeps it inside the frame."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 3},
         .help = "The same, from the top."},
        {.key = "width",
         .field = &width,
         .range = {0.05, 1},
         .help = "The share of the frame at which lines wrap."},
        {.key = "height",
         .field = &height,
         .range = {0.02, 1},
         .help = "The share of the frame's height into which still text shrinks."},
        {.key = "scale",
         .field = &scale,
         .range = {0, 64},
         .help = "Zooms the block, which then neither wraps anew nor shrinks to fit."},
        {.key = "colors",
         .field = &colors,
         .range = {1, 64},
         .help = "A gradient from the top of each line to its foot.",
         .section = "Colour"},
        {.key = "outline",
         .field = &outline,
         .range = {0, 60},
         .unit = "px",
         .help = "The width of a border round the letters."},
        {.key = "outline_color", .field = &outline_color, .help = "That border's colour."},
    };
}

Params Text::motion_params() {
    return {
        {.key = "scroll",
         .field = &scroll,
         .range = {-4000, 4000},
         .unit = "px/s",
         .help = "Makes one line that runs to the left. The gap after it is fitted to the loop.",
         .section = "Scroller"},
        {.key = "rise",
         .field = &rise,
         .range = {0, 4000},
         .unit = "px/s",
         .help = "Rolls the text up from below the frame. With no loop, the scene lasts until it "
                 "has gone."},
        {.key = "heading_scale",
         .field = &heading_scale,
         .range = {1, 4},
         .help = "In a rising text, enlarges each single line in capitals, as far as the width "
                 "allows."},
        {.key = "wave",
         .field = &wave,
         .range = {0, 500},
         .unit = "px",
         .help = "How far a sine wave lifts and drops the letters."},
        {.key = "wave_length",
         .field = &wave_length,
         .range = {50, 10000},
         .unit = "px",
         .help = "From crest to crest."},
        {.key = "wave_rate",
         .field = &wave_rate,
         .range = {0, 10},
         .unit = "Hz",
         .help = "How fast it ripples, fitted to the loop."},
        {.key = "countdown",
         .field = &countdown,
         .range = {0, 86400},
         .unit = "s",
         .help = "Counts down from this, where the text has {time}. The scene then plays once; 0 "
                 "is none.",
         .section = "Countdown"},
        {.key = "zero_text",
         .field = &zero_text,
         .help = "Takes the text's place at zero. If it is empty, the clock stays at 0:00.",
         .editor_hint = EditorHint::prose},
    };
}

void Text::adapt_defaults() {
    if (countdown.count > 0) text = clock_placeholder;
}

std::string Text::shown_text() const {
    const std::string& words = text_file.empty() ? text : file_text;
    if (rises()) return replace_all(words, "\r", "");
    return scroll.is_still() ? words : replace_all(replace_all(words, "\r", ""), "\n", "   ");
}

bool Text::has_constant_paint() const {
    return wave.most() == 0 && colors.is_constant() && glow.is_constant() &&
           glow_color.is_constant() && outline_color.is_constant();
}

double Text::reach() const {
    return outline + wave.most() + (glow.most() > 0 ? glow_size : 0);
}

int Text::glow_radius(double pixel) const {
    if (glow.most() == 0) return 0;
    return static_cast<int>(std::clamp(std::round(glow_size * pixel / 3), 1.0, 4096.0));
}

double Text::ripple_at(double time_s, double loop_s) const {
    return wave_rate > 0 ? phase_at(snapped_hz(wave_rate, loop_s), time_s) : 0;
}

// A block that moves goes just where it is told. One that stands still stays inside the frame from
// 0 to 1, and beyond that it may leave.
double Text::middle_at(const Curve<double>& center, int Size::*side, double time_s, double length,
                       const RenderContext& context) const {
    const double frame = context.size.*side;
    const double share = center.at(time_s);
    if (center.least() != center.most()) return share * frame;
    const double half = std::min(
        length / 2 + outline * context.scale() + 0.03 * context.size.shorter_side(), frame / 2);
    const double inside = std::clamp(share, 0.0, 1.0);
    return std::clamp(inside * frame, half, frame - half) + (share - inside) * frame;
}

std::optional<ParamError> Text::read_text_file(const AssetLoader& load) {
    constexpr size_t most_bytes = 5 * max_crawl_characters;
    const auto bytes = load.text(text_file, most_bytes);
    if (!bytes) return ParamError{"text_file", bytes.error()};
    file_text = unwrapped_paragraphs(*bytes);
    const auto refusal = [&](std::string_view fault, const char* hint) {
        return ParamError{"text_file", {fmt::format("{} {}", in_quotes(text_file), fault), hint}};
    };
    if (file_text.empty()) return refusal("has no text", "");
    const size_t most = rises() ? max_crawl_characters : max_text_characters;
    if (const size_t length = count_characters(file_text); length > most) {
        return refusal(fmt::format("has {} characters, and the limit is {}", length, most),
                       rises() ? "shorten it" : "shorten it, or let it roll up with rise");
    }
    for (const std::string_view paragraph : split(file_text, '\n')) {
        if (const size_t length = count_characters(paragraph); length > max_text_characters) {
            return refusal(fmt::format("has a paragraph of {} characters, and the limit is {}",
                                       length, max_text_characters),
                           "divide it with a blank line");
        }
    }
    return std::nullopt;
}

TextSpec Text::spec_at(std::string_view words, double size) const {
    return {.text = words,
            .size = size,
            .letter_spacing = letter_spacing * size,
            .align = align.as<Align>(),
            .style = font_file.empty() ? std::string_view() : font};
}

std::optional<ParamError> Text::prepare(const AssetLoader& load) {
    if (!scroll.is_still() && !font_size.is_constant())
        return ParamError{"font_size", {"a scroller's font_size is constant"}};
    if (rises() && !scroll.is_still())
        return ParamError{"rise", {"a text either rises or scrolls", "set one of them to 0"}};
    if (rises() && countdown_s() > 0)
        return ParamError{"rise", {"a countdown cannot rise", "give it a layer of its own"}};
    if (!text_file.empty() && countdown_s() > 0)
        return ParamError{"text_file", {"a countdown takes its words from text, not from a file"}};
    if (auto failure = text_file.empty() ? std::nullopt : read_text_file(load)) return failure;
    const bool is_pixels =
        font_file.empty() && (canonical_name(font) == "pixel" || (font.empty() && load.has_canvas));
    const std::string& named = font_file.empty() ? font : font_file;
    std::string substitution;
    if (is_pixels || !load.typeface) {
        typeface = pixel_font();
        if (!is_pixels && !named.empty())
            substitution =
                "this build has no fonts, so the pixel font stands in for " + in_quotes(named);
    } else {
        auto loaded = load.typeface(named.empty() ? "Inter Bold" : named, !font_file.empty());
        if (!loaded && named.empty()) {
            loaded = load.typeface("sans-serif Bold", false);
            substitution =
                "the default font, Inter, is not installed, so the system's sans-serif stands in";
        }
        if (!loaded) return ParamError{font_file.empty() ? "font" : "font_file", loaded.error()};
        typeface = *loaded;
    }
    const std::string words = countdown.count > 0 ? countdown_sample(*this) : shown_text();
    if (rises()) {
        crawl = CrawlLayout(*this, words);
        traits = typeface->inspect(crawl.spec_of(*this, words));
    } else {
        as_one_line = typeface->measure(spec_at(words, font_size.most()));
        traits = typeface->inspect(spec_at(words, font_size.most()));
    }
    if (!substitution.empty()) traits.notes.insert(traits.notes.begin(), substitution);
    constexpr size_t most_area = 30'000'000;
    if (!scroll.is_still() && as_one_line.size.area() > most_area)
        return ParamError{
            "text", {"this scroller has over 30 million pixels", "shorten it, or lower font_size"}};
    return std::nullopt;
}

Text::ScrollFit Text::scroll_fit(double length, double pixel, double loop_s) const {
    const double least = length + 1.5 * font_size.most() * pixel;
    const double travel = std::abs(scroll.integral(0, loop_s)) * pixel;
    if (travel == 0) return {least, 0};
    const double copies = std::floor(travel / least);
    return copies > 0 ? ScrollFit{travel / copies, 0}
                      : ScrollFit{least, std::copysign(least - travel, scroll.mean()) / loop_s};
}

double Text::play_time_s() const {
    return rises() && typeface ? CrawlTiming(*this, 0).play_time_s() : 0;
}

Cost Text::cost(const RenderContext& context) const {
    if (is_billboard())
        return billboard_cost(context, (outline > 0 ? 2 : 1) + (traits.has_color_glyphs ? 2 : 0),
                              traits.has_color_glyphs ? 2 : 1);
    const double border = 2 * outline * context.scale();
    const double length = as_one_line.size.width * context.scale() + border;
    const double line_height = as_one_line.size.height * context.scale() + border;
    const double room = 2 * ((glow.most() > 0 ? glow_size : 0) + wave.most()) * context.scale();
    // Still text shrinks to fit the frame.
    const double set =
        scroll.is_still() ? std::min(length * line_height, context.area()) : length * line_height;
    const double quad = scroll.is_still()
                            ? set + room * std::min<double>(length + room, context.size.width)
                            : context.size.width * (line_height + room);
    const double textures = traits.has_color_glyphs ? 2 : 1;
    // Colour glyphs have four masks, and a picture while those are made.
    const double masks = (outline > 0 ? 2 : 1) + (traits.has_color_glyphs ? 8 : 0);
    return {10 * textures * quad, masks * set + sizeof(LinearRgba16) * textures * quad +
                                      (font_size.is_constant() ? 0 : most_spare_text_bytes)};
}

LoopInfo Text::loop_info(double loop_s) const {
    LoopInfo result{.has_gradients = true};
    const bool ripples = wave.most() > 0 && wave_rate > 0;
    if (!ripples && scroll.is_still() && countdown.count == 0) result.period_s = 0;
    if (countdown.count > 0 && !has_clock(text) && zero_text.empty())
        result.notes.emplace_back("the countdown is not shown, since the text has no {time}");
    const double used = scroll.mean() + scroll_fit(as_one_line.size.width, 1, loop_s).extra_speed;
    if (was_fitted(scroll.mean(), used)) {
        result.notes.push_back(
            fmt::format("scroll is about {:.0f} px/s, to show all the text in one loop; a loop of "
                        "{:.0f} s would keep its speed",
                        used, std::ceil(loop_s * used / scroll.mean())));
    }
    billboard.describe(result);
    if (rises()) {
        result.period_s = std::nullopt;
        const CrawlTiming timing(*this, loop_s);
        if (was_fitted(1, timing.haste())) {
            result.notes.push_back(fmt::format(
                "rise is about {:.0f} px/s, to show all the text in one loop; a loop of {:.0f} s "
                "would keep its speed, and so would loop = 0",
                timing.haste() * rise.mean(),
                std::ceil(timing.haste() * billboard.period_in(loop_s))));
        }
    }
    result.notes.insert(result.notes.end(), traits.notes.begin(), traits.notes.end());
    return result;
}

}  // namespace starwheel
