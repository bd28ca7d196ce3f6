#include "effects/text/text.h"

#include <fmt/format.h>

#include "base/text.h"
#include "effects/cycle.h"
#include "effects/text/clock_typeface.h"
#include "effects/text/countdown.h"
#include "effects/text/pixel_font.h"

namespace starwheel {
namespace {

constexpr std::string_view align_names[] = {"left", "center", "right"};

}  // namespace

Params Text::params() {
    return {
        {.key = "text",
         .field = &text,
         .help = "What it says, in up to 2000 characters. It is never markup.",
         .section = "Text",
         .editor_hint = EditorHint::prose},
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
         .help = "The block's middle. From 0 to 1, it keeps inside the frame."},
        {.key = "center_y",
         .field = &center_y,
         .range = {-2, 3},
         .help = "The same, from the top."},
        {.key = "width",
         .field = &width,
         .range = {0.05, 1},
         .help = "The share of the frame at which lines wrap."},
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
        {.key = "glow",
         .field = &glow,
         .range = {0, 4},
         .help = "Brightness of a light behind the letters."},
        {.key = "glow_size",
         .field = &glow_size,
         .range = {1, 300},
         .unit = "px",
         .help = "How far that light reaches."},
        {.key = "glow_color", .field = &glow_color, .help = "That light's colour."},
        {.key = "scroll",
         .field = &scroll,
         .range = {-4000, 4000},
         .unit = "px/s",
         .help = "Makes one line that runs to the left. The gap after it is fitted to the loop.",
         .section = "Scroller"},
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

std::string Text::shown_text() const {
    return scroll.is_still() ? text : replace_all(replace_all(text, "\r", ""), "\n", "   ");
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
    as_one_line = typeface->measure(spec_at(words, font_size.most()));
    traits = typeface->inspect(spec_at(words, font_size.most()));
    if (!substitution.empty()) traits.notes.insert(traits.notes.begin(), substitution);
    constexpr size_t most_area = 30'000'000;
    if (!scroll.is_still() && as_one_line.size.area() > most_area)
        return ParamError{
            "text", {"this scroller has over 30 million pixels", "shorten it, or lower font_size"}};
    return std::nullopt;
}

Text::ScrollFit Text::scroll_fit(double length, double scale, double loop_s) const {
    const double least = length + 1.5 * font_size.most() * scale;
    const double travel = std::abs(scroll.integral(0, loop_s)) * scale;
    if (travel == 0) return {least, 0};
    const double copies = std::floor(travel / least);
    return copies > 0 ? ScrollFit{travel / copies, 0}
                      : ScrollFit{least, std::copysign(least - travel, scroll.mean()) / loop_s};
}

Cost Text::cost(const RenderContext& context) const {
    const double border = 2 * outline * context.scale();
    const double length = as_one_line.size.width * context.scale() + border;
    const double height = as_one_line.size.height * context.scale() + border;
    const double room = 2 * ((glow.most() > 0 ? glow_size : 0) + wave.most()) * context.scale();
    // Still text shrinks to fit the frame.
    const double set =
        scroll.is_still() ? std::min(length * height, context.area()) : length * height;
    const double quad = scroll.is_still()
                            ? set + room * std::min<double>(length + room, context.size.width)
                            : context.size.width * (height + room);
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
    result.notes.insert(result.notes.end(), traits.notes.begin(), traits.notes.end());
    return result;
}

}  // namespace starwheel
