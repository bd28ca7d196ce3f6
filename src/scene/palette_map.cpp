#include "scene/palette_map.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace starwheel {
namespace {

// Colours below this lightness are a scene's shadows, such as its background.
constexpr double shadow_lightness = 0.3;
// A palette's colour with less chroma is a black, a grey or a white.
constexpr double least_chroma = 0.025;

// 0 at `from` and 1 at `to`.
double ramp_between(double from, double to, double value) {
    return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

// The shorter way round, in degrees.
double hue_step(double from, double to) {
    return std::remainder(to - from, 360);
}

// HSV's saturation. Unlike chroma, it is the same for a colour and its dimmer self, and reaches 1
// in every hue.
double saturation_of(const LinearRgb& light) {
    const auto [least, most] = std::minmax({light[0], light[1], light[2]});
    return most > 0 ? 1 - level_from_linear(least) / level_from_linear(most) : 0;
}

// The colour of that lightness and hue that is as near to that saturation as sRGB allows.
Color color_with(double lightness, double hue, double saturation) {
    double fits = 0;
    for (double step = 0.2; step > 1e-4; step /= 2) {
        const LinearRgb light = to_linear(Oklch{lightness, fits + step, hue});
        const auto [least, most] = std::minmax({light[0], light[1], light[2]});
        if (least >= 0 && most <= 1 && saturation_of(light) <= saturation) fits += step;
    }
    return to_color(to_linear(Oklch{lightness, fits, hue}));
}

// How badly a hue takes to being dark, from 0 to 1: yellow turns olive, and orange brown.
double muddiness(double hue) {
    return std::min(ramp_between(35, 85, hue), ramp_between(140, 118, hue));
}

// As painters shade them, yellows lean toward amber as they darken, and limes toward green. They
// always lean a little, since most of a layer's light is drawn dimmer than its colour.
double shaded_hue(double hue, double darkening) {
    const double toward = hue < 116 ? 52 : 146;
    return hue + muddiness(hue) * ramp_between(-0.2, 0.45, darkening) * (toward - hue);
}

// Near colours are merged, so that a scene of any size is grouped quickly.
std::vector<ColorGroup> weighed_by_color(std::span<const WeightedColor> scene) {
    std::map<int, WeightedColor> merged;
    for (const auto& [color, weight] : scene) {
        const int cell = color.red / 8 << 10 | color.green / 8 << 5 | color.blue / 8;
        if (weight > 0)
            merged.emplace(cell, WeightedColor{color, 0}).first->second.weight += weight;
    }
    std::vector<ColorGroup> colors;
    for (const auto& [cell, each] : merged) {
        const Oklch own = to_oklch(each.color);
        if (own.chroma < 0.012) continue;
        const double seen = own.chroma * std::pow(ramp_between(0, 0.8, own.lightness), 2);
        colors.push_back(
            {ColorPoint::of(own), saturation_of(to_linear(each.color)), each.weight * seen});
    }
    return colors;
}

}  // namespace

PaletteMap::PaletteMap(const Colors& palette, std::span<const WeightedColor> scene) {
    read_palette(palette);
    // Among many swatches, the first needs two groups to stand out.
    groups_ =
        group_colors(weighed_by_color(scene), swatches_.size() + (swatches_.size() > 2 ? 1 : 0));
    double color = 0;
    for (const ColorGroup& group : groups_) color += group.weight;
    is_scene_grey_ = color < 0.004;
    if (groups_.empty()) groups_.push_back({ColorPoint::of({0.6, 0, 264}), 1, color = 1});
    for (ColorGroup& group : groups_) group.weight /= color;
    assign_swatches();
    fit_tone_curve();
}

// Hues come first, in their order. Blacks are left out, since the scene keeps its own darks, and
// all other neutrals are one swatch.
void PaletteMap::read_palette(const Colors& palette) {
    bool has_light_neutral = false;
    for (const Color color : palette) {
        const Oklch own = to_oklch(color);
        if (own.chroma < least_chroma) {
            has_light_neutral = has_light_neutral || own.lightness > 0.55;
            continue;
        }
        const LinearRgb light = to_linear(color);
        swatches_.push_back({own.hue, saturation_of(light), own.lightness,
                             own.lightness / std::cbrt(std::max({light[0], light[1], light[2]}))});
    }
    const auto in_shadow = [](const Swatch& swatch) {
        return muddiness(swatch.hue) + (swatch.lightness < 0.4 ? -0.5 : 0);
    };
    for (size_t i = 1; i < swatches_.size(); ++i) {
        if (in_shadow(swatches_[i]) < in_shadow(swatches_[shadow_swatch_]) - 0.2)
            shadow_swatch_ = i;
    }
    if (swatches_.empty()) {
        swatches_.push_back({0, 0, 0.85, 1, true});
    } else if (has_light_neutral) {
        // Beside a strong colour, a pure grey looks dead, so it gets a trace of that colour.
        swatches_.push_back({swatches_.front().hue, 0.14, 0.85, 1, true});
    }
}

double PaletteMap::cost_of(std::span<const size_t> swatch_of_group) const {
    double cost = 0;
    double first_share = 0;
    for (size_t i = 0; i < groups_.size(); ++i) {
        const ColorGroup& group = groups_[i];
        const size_t rank = swatch_of_group[i];
        const Swatch& swatch = swatches_[rank];
        if (rank == 0) first_share += group.weight;
        const double too_dark = swatch.lightness - group.centre.lightness();
        const double turn =
            swatch.is_neutral ? 0.5 : std::abs(hue_step(group.centre.hue(), swatch.hue)) / 180;
        // Light goes with light and like hue with like, and earlier colours take larger groups.
        cost += group.weight *
                (4 * too_dark * too_dark + 0.25 * turn + 0.25 * static_cast<double>(rank));
        // A swatch that is left out is one of the last.
        cost += 0.1 * static_cast<double>(rank);
    }
    return cost + 10 * std::max(0.48 - first_share, 0.0) + (first_share == 0 ? 10 : 0);
}

void PaletteMap::assign_swatches() {
    std::vector<size_t> order(swatches_.size());
    std::iota(order.begin(), order.end(), size_t{0});
    if (groups_.size() > order.size()) order.insert(order.begin(), 0);
    swatch_of_group_ = order;
    while (std::next_permutation(order.begin(), order.end())) {
        if (cost_of(order) < cost_of(swatch_of_group_) - 1e-9) swatch_of_group_ = order;
    }
}

// A red as light as the scene's gold would be pink, and a yellow as dark as its blue would be
// olive. So all mid-tones move part of the way to where the palette's hues are vivid.
void PaletteMap::fit_tone_curve() {
    double from = 0;
    double shift = 0;
    for (size_t i = 0; i < groups_.size(); ++i) {
        const double own = groups_[i].centre.lightness();
        const Swatch& swatch = swatches_[swatch_of_group_[i]];
        from += groups_[i].weight * own;
        if (swatch.is_neutral) continue;
        const double least = std::min(swatch.lightness, swatch.vivid_lightness - 0.08);
        const double most = std::max(swatch.lightness, swatch.vivid_lightness - 0.04);
        // Lightening a dark scene would change its mood, so that is done only against mud.
        const double strength = own > most ? 0.75 : 0.35 * muddiness(swatch.hue);
        shift += groups_[i].weight * strength * (std::clamp(own, least, most) - own);
    }
    tone_from_ = std::clamp(from, shadow_lightness + 0.15, 0.9);
    tone_to_ = tone_from_ + std::clamp(shift, -0.13, 0.08);
}

double PaletteMap::toned(double lightness) const {
    return lightness +
           (tone_to_ - tone_from_) * std::min(ramp_between(shadow_lightness, tone_from_, lightness),
                                              ramp_between(1, tone_from_, lightness));
}

Color PaletteMap::replaced(Color color) const {
    const double saturation = saturation_of(to_linear(color));
    if (saturation == 0) return color;
    const Oklch own = to_oklch(color);
    const size_t index = nearest_group(groups_, ColorPoint::of(own));
    const ColorGroup& group = groups_[index];
    const double lightness = toned(own.lightness);
    const Swatch* swatch = &swatches_[swatch_of_group_[index]];
    if (own.lightness < shadow_lightness) swatch = &swatches_[shadow_swatch_];

    // A little of the group's variety is kept, since one flat hue looks printed and not lit.
    const double variety = std::clamp(0.3 * hue_step(group.centre.hue(), own.hue), -9.0, 9.0);
    const double hue = shaded_hue(swatch->hue, swatch->lightness - lightness) +
                       variety * (1 - 0.6 * muddiness(swatch->hue));
    // The group's usual colour gets the swatch's saturation, and near-greys stay so.
    const double gain = std::min(swatch->saturation / group.saturation, 1.8);
    return color_with(lightness, hue, saturation * gain);
}

Color PaletteMap::dyed(Color grey, size_t pick) const {
    // The first swatch has two turns in each round.
    const Swatch& swatch = swatches_[pick % (swatches_.size() + 1) % swatches_.size()];
    const Oklch own = to_oklch(grey);
    if (own.chroma >= least_chroma) return replaced(grey);
    const double lightness = own.lightness * swatch.vivid_lightness;
    return color_with(lightness, shaded_hue(swatch.hue, swatch.lightness - lightness),
                      swatch.saturation);
}

}  // namespace starwheel
