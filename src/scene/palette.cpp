#include "scene/palette.h"

#include <algorithm>
#include <utility>

#include "effects/star_tint.h"
#include "scene/palette_map.h"

namespace starwheel {
namespace {

template <class Field>
Field* field_named(const Params& params, std::string_view key) {
    const Param* const param = find_param(params, key);
    Field* const* const field = param != nullptr ? std::get_if<Field*>(&param->field) : nullptr;
    return field != nullptr ? *field : nullptr;
}

// Calls `visit` with each of a parameter's colours, at every keyframe.
template <class Visit>
void for_each_color(const Param& param, const Visit& visit) {
    if (auto* const* const one = std::get_if<Curve<Color>*>(&param.field)) {
        for (Color& color : (*one)->editable_values()) visit(color);
    } else if (auto* const* const many = std::get_if<Curve<Colors>*>(&param.field)) {
        for (Colors& list : (*many)->editable_values()) {
            for (Color& color : list) visit(color);
        }
    } else if (auto* const* const fixed = std::get_if<Colors*>(&param.field)) {
        for (Color& color : **fixed) visit(color);
    }
}

bool has_choice(const Params& params, std::string_view key, std::string_view choice) {
    const Param* const param = find_param(params, key);
    return param != nullptr && to_flag(*param) == choice;
}

bool has_color_gradient(const Params& params) {
    return has_choice(params, "color_by", "depth") || has_choice(params, "color_by", "distance");
}

// Each colour as stars of those temperatures show it.
Colors tinted_by_temperature(const Colors& colors, double kelvin, double spread, size_t repeats) {
    Colors tinted;
    for (const Color color : colors) {
        for (size_t i = 0; i < repeats; ++i) {
            LinearRgb light = to_linear(color);
            const LinearRgb tint = star_tint(kelvin, spread, tinted.size() + 1);
            for (size_t c = 0; c < light.size(); ++c) light[c] *= tint[c];
            tinted.push_back(to_color(light));
        }
    }
    return tinted;
}

// Stars show their `colors` times a tint by `temperature`. This moves the tint into the colours,
// where the palette can reach it. If several of these are animated, the first one's keys are used.
void fold_temperature(const Params& params) {
    auto* const colors = field_named<Curve<Colors>>(params, "colors");
    auto* const kelvin = field_named<Curve<double>>(params, "temperature");
    auto* const spread = field_named<Curve<double>>(params, "temperature_spread");
    if (colors == nullptr || kelvin == nullptr || spread == nullptr) return;
    if (has_color_gradient(params)) *spread = 0.0;
    const auto room = static_cast<size_t>(find_param(params, "colors")->range.most);
    const size_t repeats = spread->most() > 0 ? room / colors->values().front().size() : 1;
    const Track track = !colors->is_constant()   ? colors->track()
                        : !kelvin->is_constant() ? kelvin->track()
                                                 : spread->track();
    std::vector<Colors> lists;
    for (size_t key = 0; key < std::max<size_t>(track.keys.size(), 1); ++key) {
        const auto value = [&](const auto& curve) {
            const bool has_these_keys = !curve.is_constant() && curve.track() == track;
            return has_these_keys ? curve.values()[key]
                                  : curve.at(track.keys.empty() ? 0 : track.keys[key].time_s);
        };
        lists.push_back(
            tinted_by_temperature(value(*colors), value(*kelvin), value(*spread), repeats));
    }
    *colors = Curve<Colors>(track, std::move(lists));
    *kelvin = white_kelvin;
    *spread = 0.0;
}

// Roughly how much of its layer a colour parameter paints. One such as `haze_color` is an accent,
// and is unused while its amount, `haze`, is 0.
double share_of_layer(const Param& param, const Params& params) {
    constexpr std::string_view suffix = "_color";
    if (!param.key.ends_with(suffix)) return 1;
    const std::string_view key = param.key.substr(0, param.key.size() - suffix.size());
    const auto* const curve = field_named<Curve<double>>(params, key);
    const auto* const number = field_named<double>(params, key);
    const bool is_off =
        (curve != nullptr && curve->most() == 0) || (number != nullptr && *number == 0);
    return is_off ? 0 : 0.4;
}

// Roughly how much of the picture's colour comes from a layer. Hidden layers count, so that a
// layer drawn alone has the colours that it has in the whole.
double share_of_scene(const Layer& layer) {
    const double area = layer.effect->lens() != nullptr ? 0.3
                        : layer.effect->is_overlay()    ? 0.5
                        : layer.effect->stars()         ? 1
                                                        : 4;
    return area * layer.opacity.most() * (layer.name == "main" ? 2 : 1);
}

void add_colors(const Param& param, double weight, std::vector<WeightedColor>& all) {
    const size_t first = all.size();
    for_each_color(param, [&](Color color) { all.push_back({color, weight}); });
    for (size_t i = first; i < all.size(); ++i)
        all[i].weight /= static_cast<double>(all.size() - first);
}

// A scene of greys has no hues to replace, so its greys are dyed. Stars share the palette's
// colours. Sprites keep their own, and so does a title with something else to colour behind it.
void dye_layer(Layer& layer, const PaletteMap& map, bool is_alone) {
    const Params params = layer.params();
    if (has_choice(params, "shape", "sprite") || (layer.effect->is_overlay() && !is_alone)) return;
    for (const Param& param : params) {
        auto* const* const lists = std::get_if<Curve<Colors>*>(&param.field);
        if (lists == nullptr || !layer.effect->stars() || has_color_gradient(params)) {
            for_each_color(param, [&](Color& color) { color = map.dyed(color, 0); });
            continue;
        }
        for (Colors& list : (*lists)->editable_values()) {
            const Colors greys = std::exchange(list, Colors(static_cast<size_t>(param.range.most)));
            for (size_t i = 0; i < list.size(); ++i)
                list[i] = map.dyed(greys[i * greys.size() / list.size()], i);
        }
    }
}

}  // namespace

Scene recolored(Scene scene) {
    if (scene.palette.empty() || !scene.is_composable()) return scene;
    const Params top = scene.params();
    const Param& background = *find_param(top, "background");
    std::vector<WeightedColor> shown;
    add_colors(background, 2, shown);
    for (Layer& layer : scene.layers) {
        const Params params = layer.params();
        fold_temperature(params);
        // A rainbow would bring in hues that the palette lacks.
        if (auto* const iridescence = field_named<double>(params, "iridescence")) *iridescence = 0;
        for (const Param& param : params)
            add_colors(param, share_of_scene(layer) * share_of_layer(param, params), shown);
    }

    const PaletteMap map(std::exchange(scene.palette, {}), shown);
    const auto replace = [&](Color& color) { color = map.replaced(color); };
    for_each_color(background, replace);
    for (Layer& layer : scene.layers) {
        if (map.is_scene_grey()) {
            dye_layer(layer, map, scene.layers.size() == 1);
        } else {
            for (const Param& param : layer.params()) for_each_color(param, replace);
        }
    }
    return scene;
}

}  // namespace starwheel
