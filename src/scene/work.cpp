#include "scene/work.h"

#include <fmt/format.h>

#include "effects/starfield/camera.h"
#include "scene/shared_camera.h"
#include "scene/timing.h"

namespace starwheel {
namespace {

// Stars are drawn in slices between the titles and pictures on their camera, and each slice has an
// animation of its own.
double slices_of(const Scene& scene, size_t layer) {
    const Effect& effect = *scene.layers[layer].effect;
    if (!effect.stars() || effect.camera() == nullptr) return 1;
    const size_t owner = camera_owner(scene, layer);
    double slices = 1;
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const FlightCamera* const camera = scene.layers[i].effect->camera();
        if (camera != nullptr && camera->only_follows && !scene.layers[i].hidden &&
            camera_owner(scene, i) == owner)
            ++slices;
    }
    return slices;
}

}  // namespace

std::optional<WorkLimitError> check_work(const Scene& scene, Size size) {
    const RenderContext context{.size = drawing_size(scene, size), .loop_s = scene.loop.count};
    for (double Cost::*kind : {&Cost::pixels, &Cost::bytes}) {
        double total = 0;
        double most = 0;
        size_t heaviest = 0;
        for (size_t i = 0; i < scene.layers.size(); ++i) {
            if (scene.layers[i].hidden) continue;
            const double own = slices_of(scene, i) * (scene.layers[i].effect->cost(context).*kind);
            total += own;
            if (own > most) heaviest = i;
            most = std::max(most, own);
        }
        if (total <= most_work.*kind) continue;
        const bool is_time = kind == &Cost::pixels;
        return WorkLimitError{
            heaviest,
            {fmt::format("at {}, a frame would {} about {:.0f} {}, and the limit is {:.0f}",
                         to_string(size), is_time ? "paint" : "need", std::ceil(total / 1e9),
                         is_time ? "billion pixels" : "GB", most_work.*kind / 1e9),
             fmt::format("layer {} takes the most: make it or the frame smaller, or its stars "
                         "fewer and shorter",
                         layer_label(scene, heaviest))}};
    }
    return std::nullopt;
}

void limit_pictures(AssetLoader& load) {
    load.image = [image = std::move(load.image), seen = std::vector<const Bitmap*>(),
                  pixels = size_t{0}](const std::string& path) mutable {
        auto bitmap = image(path);
        if (!bitmap || std::count(seen.begin(), seen.end(), bitmap->get()) > 0) return bitmap;
        seen.push_back(bitmap->get());
        pixels += (*bitmap)->image.size.area();
        if (pixels > most_picture_pixels)
            bitmap = Error{"a scene's pictures have at most 134 million pixels in all"};
        return bitmap;
    };
}

}  // namespace starwheel
