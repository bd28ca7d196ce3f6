#pragma once

#include <span>
#include <vector>

#include "scene/color_groups.h"

namespace starwheel {

struct WeightedColor {
    Color color;
    double weight;  // How much of the picture it paints, in any unit.
};

// Which colour replaces which when a scene is given a palette. The scene's colours are sorted into
// groups, and each group takes the hue of one of the palette's. Greys stay grey, and a colour that
// was lighter than another still is.
class PaletteMap {
public:
    // The palette has at least one colour.
    PaletteMap(const Colors& palette, std::span<const WeightedColor> scene);

    [[nodiscard]] Color replaced(Color color) const;

    // Whether the scene has next to no colour, so that replacing would show none of the palette.
    [[nodiscard]] bool is_scene_grey() const { return is_scene_grey_; }
    // A grey as a shade of a palette's colour. Successive picks give all, and the first most often.
    [[nodiscard]] Color dyed(Color grey, size_t pick) const;

private:
    // A colour of the palette.
    struct Swatch {
        double hue;
        double saturation;
        double lightness;
        double vivid_lightness;   // Where its hue and saturation are at their brightest.
        bool is_neutral = false;  // It stands for white and greys.
    };

    void read_palette(const Colors& palette);
    void assign_swatches();
    [[nodiscard]] double cost_of(std::span<const size_t> swatch_of_group) const;
    void fit_tone_curve();
    [[nodiscard]] double toned(double lightness) const;

    std::vector<Swatch> swatches_;  // The one to be seen most comes first.
    size_t shadow_swatch_ = 0;      // For the darkest colours.
    std::vector<ColorGroup> groups_;
    std::vector<size_t> swatch_of_group_;
    // The tone curve takes the first of these lightnesses to the second.
    double tone_from_ = 0.5;
    double tone_to_ = 0.5;
    bool is_scene_grey_ = false;
};

}  // namespace starwheel
