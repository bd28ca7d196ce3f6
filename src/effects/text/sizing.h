#pragma once

#include <map>

#include "effects/text/text.h"

namespace starwheel {

// How a text is drawn in one frame.
struct TextSizing {
    TextSpec spec;  // Without the outline.
    TextMetrics metrics;
    double shrink = 1;  // From the size asked for, to fit the frame. Outline and glow follow it.
    double zoom = 1;    // From the size drawn to the size shown.
};

// Finds the size and the wrapping that a text has at each time.
class TextSizer {
public:
    TextSizer(const Text& text, const RenderContext& context)
        : text_(text), context_(context), words_(text.shown_text()) {}

    // At a key of `font_size`, it is just what that constant size would give. Between keys the text
    // is drawn at sizes a few percent apart and zoomed, since glyphs that are laid out afresh in
    // every frame tremble. The result refers to this object.
    TextSizing at(double time_s);

private:
    [[nodiscard]] TextSizing laid_out(double size) const;
    const TextSizing& fitted(double asked);
    const TextSizing& step(double size);

    const Text& text_;
    RenderContext context_;
    std::string words_;
    std::map<double, TextSizing> fitted_;  // By the size asked for.
    std::map<double, TextSizing> steps_;   // By the size drawn.
};

}  // namespace starwheel
