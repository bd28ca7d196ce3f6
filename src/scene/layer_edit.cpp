#include "scene/layer_edit.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "scene/read.h"
#include "scene/shared_camera.h"
#include "scene/splice.h"

namespace starwheel {
namespace {

// The scene's text cut before each layer, which takes along the comments just above it.
struct LayerTexts {
    LayerTexts(std::string text, const SourceMap& map) : newline(newline_of(text)) {
        if (!map.layers.empty() && map.layers.front().is_inline) {
            unfold(map, text);
            return;
        }
        if (!text.ends_with('\n')) text += newline;
        for (size_t i = map.layers.size(); i-- > 0;) {
            const Table* const table = &map.layers[i];
            // A new layer's header must match the others, which may be [[Layer]] or a lone [layer].
            const size_t end = text.find_first_not_of(']', text.find(']', table->span.begin));
            text.replace(table->span.begin, end - table->span.begin, "[[layer]]");
            const size_t start = start_of_comments(text, table->span.begin);
            layers.insert(layers.begin(), text.substr(start));
            text.erase(start);
        }
        top = std::move(text);
    }

    // Layers in braces become tables of their own.
    void unfold(const SourceMap& map, const std::string& text) {
        top = text.substr(0, map.layer_entry.begin) + text.substr(map.layer_entry.end) + newline;
        for (const Table& table : map.layers) {
            layers.push_back("[[layer]]" + newline);
            for (const Entry& entry : table.entries)
                layers.back() +=
                    text.substr(entry.key_span.begin, entry.value_span.end - entry.key_span.begin) +
                    newline;
        }
    }

    static size_t start_of_comments(std::string_view text, size_t header) {
        const size_t own = start_of_line(text, header);
        for (size_t start = own; start > 0;) {
            const size_t above = start_of_line(text, start - 1);
            const std::string_view line = trimmed(text.substr(above, start - above));
            if (!line.starts_with('#') || line.ends_with(R"(""")") || line.ends_with("'''"))
                return start;
            start = above;
        }
        return own;  // The file's opening comment describes the scene.
    }

    [[nodiscard]] Result<Scene> joined(const std::string& origin) const {
        std::string text = top;
        for (const std::string& layer : layers) {
            if (!text.empty() && !text.ends_with('\n' + newline)) text += newline;
            text += layer;
        }
        if (text.ends_with('\n' + newline)) text.erase(text.size() - newline.size());
        return read_scene(trimmed(text).empty() ? "version = 1" + newline : text, origin);
    }

    std::string newline;
    std::string top;
    std::vector<std::string> layers;
};

std::string unused_name(const Scene& scene, std::string_view stem) {
    const auto is_taken = [&](const std::string& name) {
        return std::any_of(scene.layers.begin(), scene.layers.end(), [&](const Layer& layer) {
            return canonical_name(layer.name) == canonical_name(name);
        });
    };
    std::string name(stem);
    for (int number = 2; is_taken(name); ++number) name = fmt::format("{}{}", stem, number);
    return name;
}

// The indices of the scene's layers, in their order.
std::vector<size_t> layer_order(const Scene& scene) {
    std::vector<size_t> order(scene.layers.size());
    std::iota(order.begin(), order.end(), size_t{0});
    return order;
}

// The scene with the layers of those indices, in that order. A repeated index makes a copy.
Result<Scene> with_layers(const Scene& scene, const std::vector<size_t>& order) {
    LayerTexts result(scene.source, scene.source_map);
    const std::vector<std::string> originals = std::exchange(result.layers, {});
    for (size_t position = 0; position < order.size(); ++position) {
        const size_t index = order[position];
        const Layer& layer = scene.layers[index];
        const bool is_copy = position > 0 && order[position - 1] == index;
        std::string text = originals[index];
        auto map = parse_source(text, scene.origin);
        if (!map) return map.error();
        Failure failure;
        if (position != index && map->layers[0].find("layer_seed") == nullptr)
            failure = splice_value(text, *map, 0, "layer_seed",
                                   Constant(static_cast<double>(layer.layer_seed)));
        if (!failure && is_copy && !layer.name.empty())
            failure = splice_value(text, *map, 0, "name", Constant(unused_name(scene, layer.name)));
        // A layer whose camera is removed flies by its own keys again.
        if (!failure && std::count(order.begin(), order.end(), camera_owner(scene, index)) == 0)
            failure = splice_value(text, *map, 0, "camera", std::nullopt);
        if (failure) return *failure;
        result.layers.push_back(std::move(text));
    }
    return result.joined(scene.origin);
}

size_t index_of_lens(const Scene& scene) {
    const auto is_lens = [](const Layer& layer) { return layer.effect->lens() != nullptr; };
    return static_cast<size_t>(std::find_if(scene.layers.begin(), scene.layers.end(), is_lens) -
                               scene.layers.begin());
}

// An unknown name gives the first effect, and is refused when the layer is read.
Polymorphic<Effect> effect_named(std::string_view name) {
    for (size_t i = 0; i < effect_names().size(); ++i) {
        if (canonical_name(effect_names()[i]) == canonical_name(name)) return make_effect(i);
    }
    return make_effect(0);
}

}  // namespace

std::vector<std::string_view> addable_effects(const Scene& scene) {
    std::vector<std::string_view> names;
    if (!scene.is_composable() || scene.layers.size() == max_layers) return names;
    const bool takes_classics = scene.layers.empty() && scene.moving.empty();
    for (size_t i = 0; i < effect_names().size(); ++i) {
        const Polymorphic<Effect> effect = make_effect(i);
        if (effect->lens() != nullptr && index_of_lens(scene) < scene.layers.size()) continue;
        if (takes_classics || effect->classic() == nullptr) names.push_back(effect_names()[i]);
    }
    return names;
}

size_t index_of_new_layer(const Scene& scene, std::string_view effect) {
    const Polymorphic<Effect> added = effect_named(effect);
    const size_t count = scene.layers.size();
    if (added->is_overlay()) return count;
    size_t index = 0;
    if (added->is_backdrop()) {
        while (index < index_of_lens(scene) && scene.layers[index].backdrop) ++index;
        return index;
    }
    if (index_of_lens(scene) < count) return index_of_lens(scene);
    index = count;
    while (index > 0 && scene.layers[index - 1].effect->is_overlay()) --index;
    // A picture with nothing behind it is probably the background.
    return index > 0 ? index : count;
}

Result<Scene> with_layer_added(const Scene& scene, std::string_view effect) {
    const auto usual_seed = static_cast<int64_t>(scene.layers.size() + 1);
    int64_t seed = usual_seed;
    const auto has_seed = [&](const Layer& layer) { return layer.layer_seed == seed; };
    while (std::any_of(scene.layers.begin(), scene.layers.end(), has_seed)) ++seed;
    LayerTexts texts(scene.source, scene.source_map);
    texts.layers.push_back(fmt::format("[[layer]]{0}name = {1}{0}effect = {2}{0}", texts.newline,
                                       in_quotes(unused_name(scene, effect)), in_quotes(effect)));
    if (seed != usual_seed)
        texts.layers.back() += fmt::format("layer_seed = {}{}", seed, texts.newline);
    for (const std::string_view line : split(effect_named(effect)->starting_keys(), '\n')) {
        if (!line.empty()) texts.layers.back() += std::string(line) + texts.newline;
    }
    auto added = texts.joined(scene.origin);
    const size_t index = index_of_new_layer(scene, effect);
    if (!added || index == scene.layers.size()) return added;
    return with_layer_moved(*added, scene.layers.size(), index);
}

Result<Scene> with_layer_duplicated(const Scene& scene, size_t index) {
    std::vector<size_t> order = layer_order(scene);
    order.insert(order.begin() + static_cast<ptrdiff_t>(index), index);
    return with_layers(scene, order);
}

Result<Scene> with_layer_moved(const Scene& scene, size_t from, size_t to) {
    std::vector<size_t> order = layer_order(scene);
    order.erase(order.begin() + static_cast<ptrdiff_t>(from));
    order.insert(order.begin() + static_cast<ptrdiff_t>(to), from);
    return with_layers(scene, order);
}

Result<Scene> without_layer(const Scene& scene, size_t index) {
    std::vector<size_t> order = layer_order(scene);
    order.erase(order.begin() + static_cast<ptrdiff_t>(index));
    return with_layers(scene, order);
}

}  // namespace starwheel
