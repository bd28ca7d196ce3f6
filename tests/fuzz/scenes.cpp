// The input is a scene file. One that is read goes through all that comes before drawing.
#include "require.h"
#include "scene/edit.h"
#include "scene/layer_edit.h"
#include "scene/read.h"
#include "scene/timing.h"

namespace starwheel::fuzz {
namespace {

void edit(const Scene& scene) {
    const size_t count = scene.layers.size();
    const auto require_layers = [](const Result<Scene>& changed, size_t layers, const char* what) {
        require(required(changed, what).layers.size() == layers, what);
    };
    require_layers(with_override(scene, "seed", "5"), count, "setting the seed");
    require_layers(read_scene(required(source_with_all_keys(scene), "spelling out"), ""), count,
                   "reading every key spelled out");
    if (count < max_layers)
        require_layers(with_layer_added(scene, "polar"), count + 1, "adding a layer");
    if (count == 0) return;
    require_layers(with_only_layer(scene, "1"), count, "hiding layers");
    require_layers(with_layer_moved(scene, 0, count - 1), count, "moving a layer");
    if (count < max_layers)
        require_layers(with_layer_duplicated(scene, 0), count + 1, "copying a layer");
    require_layers(without_layer(scene, 0), count - 1, "removing a layer");
}

Result<std::shared_ptr<const Bitmap>> indexed_picture(const std::string& /*path*/) {
    return std::make_shared<const Bitmap>(Bitmap{{{2, 1}}, {0, 63}, {}, 64});
}

Result<std::string> short_text(const std::string& /*path*/, size_t /*most_bytes*/) {
    return std::string("ONE\n\nIt was night.");
}

}  // namespace

void try_input(std::string_view input) {
    auto scene = read_scene(std::string(input), "a.toml");
    if (!accepted(scene)) return;
    edit(*scene);
    if (prepare_scene(*scene, {.image = indexed_picture, .text = short_text})) return;
    require(default_frames(*scene) > 0, "a scene has frames");
    require(timing_of(*scene).reduce(1234.5) >= 0, "a time lies in the loop");
    notes_on(*scene);
    is_still(*scene);
    shortest_period(*scene, 100);
}

}  // namespace starwheel::fuzz
