#include "effects/text/masks.h"

#include <algorithm>
#include <cmath>

#include "effects/text/dilate.h"

namespace starwheel {
namespace {

CoverageMask blank_mask(Size size) {
    return {size, std::vector<uint8_t>(size.area() + mask_slack)};
}

// A lent typeface may have drawn outside its own measure.
void clear_border(CoverageMask& mask) {
    const Size size = mask.size;
    for (const int y : {0, size.height - 2, size.height - 1})
        std::fill_n(mask.row(y), size.width, uint8_t{});
    for (int y = 0; y < size.height; ++y) mask.row(y)[0] = mask.row(y)[size.width - 1] = 0;
}

// What differs between the text in black and in white is the part that takes the layer's colours.
// The rest belongs to colour glyphs, some of which also have a part in the text's colour.
void separate_color_glyphs(const Typeface& typeface, const TextSpec& spec, TextMasks& masks) {
    const Size size = masks.letters.size;
    for (CoverageMask& channel : masks.color_glyphs) channel = blank_mask(size);
    auto& [red, green, blue, alpha] = masks.color_glyphs;
    Image image{size};
    typeface.draw_in_color(spec, masks.margin, 0, image);
    for (size_t i = 0; i < size.area(); ++i) {
        red.levels[i] = image.pixels[i].red;
        green.levels[i] = image.pixels[i].green;
        blue.levels[i] = image.pixels[i].blue;
    }
    std::fill(image.pixels.begin(), image.pixels.end(), Rgba{});
    typeface.draw_in_color(spec, masks.margin, 255, image);
    for (size_t i = 0; i < size.area(); ++i) {
        const int letter = std::max(image.pixels[i].green - green.levels[i], 0);
        masks.letters.levels[i] = static_cast<uint8_t>(letter);
        alpha.levels[i] = static_cast<uint8_t>(std::max(image.pixels[i].alpha - letter, 0));
    }
    for (CoverageMask& channel : masks.color_glyphs) clear_border(channel);
    clear_border(masks.letters);
}

// Stroking takes time by the square of the number of letters whose outlines overlap. An outline
// this wide shows nothing of their shapes, so their mask can be widened instead.
bool is_slow_to_stroke(const Typeface& typeface, const TextSpec& spec) {
    constexpr double least_size_with_solid_pixels = 4;
    return spec.outline > spec.size / 2 && spec.text.size() > 200 &&
           spec.size >= least_size_with_solid_pixels && !typeface.has_hard_pixels();
}

}  // namespace

TextMasks draw_masks(const Typeface& typeface, const TextSpec& spec, Size block,
                     bool has_color_glyphs, int glow_radius) {
    TextMasks masks;
    masks.margin = static_cast<int>(std::ceil(spec.outline)) + 2;
    const auto drawn = [&](const TextSpec& asked) {
        CoverageMask mask =
            blank_mask({block.width + 2 * masks.margin, block.height + 2 * masks.margin});
        typeface.draw(asked, masks.margin, mask);
        clear_border(mask);
        return mask;
    };
    TextSpec bare = spec;
    bare.outline = 0;
    masks.letters = drawn(bare);
    if (is_slow_to_stroke(typeface, spec)) {
        masks.outlined = masks.letters;
        add_dilated(masks.letters, spec.outline, masks.outlined);
        clear_border(masks.outlined);
    } else if (spec.outline > 0) {
        masks.outlined = drawn(spec);
    }
    // Without an outline, the glow is of the letters before colour glyphs are taken out of them.
    if (glow_radius > 0 && spec.outline <= 0) masks.glow = blurred(masks.letters, glow_radius);
    if (has_color_glyphs) separate_color_glyphs(typeface, bare, masks);
    if (spec.outline <= 0) return masks;

    // A colour glyph may be a picture, which has no contour for the typeface to stroke.
    if (has_color_glyphs) {
        add_dilated(masks.color_glyphs[3], spec.outline, masks.outlined);
        clear_border(masks.outlined);
    }
    if (glow_radius > 0) masks.glow = blurred(masks.outlined, glow_radius);
    return masks;
}

}  // namespace starwheel
