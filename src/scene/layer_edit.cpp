// Adding, removing and ordering layers in a scene's text.
#include <fmt/format.h>

#include "base/text.h"
#include "scene/document.h"
#include "scene/edit.h"
#include "scene/read.h"

namespace starwheel {
namespace {

// The scene's text cut before each layer, which takes along the comments just above it.
struct Pieces {
    explicit Pieces(const Scene& scene) : origin(scene.origin), newline(newline_of(scene.source)) {
        std::string text = scene.source;
        const Document document = *parse_document(text, origin);
        if (!document.layers.empty() && document.layers.front().is_inline) {
            unfold(document, text);
            return;
        }
        if (!text.ends_with('\n')) text += newline;
        for (size_t i = document.layers.size(); i-- > 0;) {
            const Table* const table = &document.layers[i];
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
    void unfold(const Document& document, const std::string& text) {
        top = text.substr(0, document.layer_entry.begin) + text.substr(document.layer_entry.end) +
              newline;
        for (const Table& table : document.layers) {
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

    [[nodiscard]] Result<Scene> joined() const {
        std::string text = top;
        for (const std::string& layer : layers) {
            if (!text.empty() && !text.ends_with('\n' + newline)) text += newline;
            text += layer;
        }
        if (text.ends_with('\n' + newline)) text.erase(text.size() - newline.size());
        return read_scene(trimmed(text).empty() ? "version = 1" + newline : text, origin);
    }

    std::string origin;
    std::string newline;
    std::string top;
    std::vector<std::string> layers;
};

}  // namespace

Result<Scene> with_layer_added(const Scene& scene, std::string_view effect) {
    const auto is_taken = [&](const std::string& name) {
        return std::any_of(scene.layers.begin(), scene.layers.end(), [&](const Layer& layer) {
            return canonical_name(layer.name) == canonical_name(name);
        });
    };
    std::string name(effect);
    for (int number = 2; is_taken(name); ++number) name = fmt::format("{}{}", effect, number);
    Pieces pieces(scene);
    pieces.layers.push_back(fmt::format("[[layer]]{0}name = {1}{0}effect = {2}{0}", pieces.newline,
                                        in_quotes(name), in_quotes(effect)));
    return pieces.joined();
}

Result<Scene> without_layer(const Scene& scene, size_t index) {
    Pieces pieces(scene);
    pieces.layers.erase(pieces.layers.begin() + static_cast<ptrdiff_t>(index));
    return pieces.joined();
}

Result<Scene> with_layers_swapped(const Scene& scene, size_t first, size_t second) {
    Pieces pieces(scene);
    std::swap(pieces.layers[first], pieces.layers[second]);
    return pieces.joined();
}

}  // namespace starwheel
