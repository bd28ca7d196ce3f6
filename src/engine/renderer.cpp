#include "engine/renderer.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "raster/enlarge.h"

namespace starwheel {
namespace {

// The weight of the jobs whose primitives are held at once: about 12 MB.
constexpr size_t weight_per_pass = 600'000;

Size scaled(Size size, double factor) {
    const auto side = [&](int pixels) {
        return static_cast<int>(std::clamp<double>(std::round(pixels * factor), 1, max_side));
    };
    return {side(size.width), side(size.height)};
}

Size drawing_size(const Scene& scene) {
    if (scene.canvas.grid.width > 0) return scene.canvas.grid;
    if (scene.canvas.shorter_side == 0) return scene.size;
    // Pixels smaller than the output's could not be seen, and stars would fall between them.
    return scaled(scene.size,
                  std::min(1.0, 1.0 * scene.canvas.shorter_side / scene.size.shorter_side()));
}

// The part of the output that a canvas fills.
Size canvas_area(const Scene& scene) {
    const Size grid = scene.canvas.grid;
    if (grid.width == 0) return scene.size;
    return scaled(
        grid, std::min(1.0 * scene.size.width / grid.width, 1.0 * scene.size.height / grid.height));
}

}  // namespace

Renderer::Renderer(Scene scene, RenderOptions options)
    : scene_(std::move(scene)),
      options_(std::move(options)),
      timing_(timing_of(scene_)),
      rasteriser_(drawing_size(scene_), options_.workers) {
    for (size_t i = 0; i < scene_.layers.size(); ++i) {
        const Layer& layer = scene_.layers[i];
        if (layer.backdrop && options_.transparent) continue;
        const Stage stage{drawing_size(scene_), timing_.loop_s(),
                          hash(static_cast<uint64_t>(scene_.seed), static_cast<int64_t>(i))};
        layers_.push_back({layer.opacity, layer.effect->animate(stage)});
    }
}

void Renderer::draw(double time_s, Frame& frame) {
    const double now_s = timing_.reduce(time_s);
    plan_.brushes.clear();
    plan_.jobs.clear();
    for (LiveLayer& layer : layers_) layer.animation->plan(now_s, layer.opacity.at(now_s), plan_);
    emit_primitives();
    if (!scene_.canvas.in_use()) return rasteriser_.finish(finish_at(now_s), frame);

    rasteriser_.finish(finish_at(now_s), canvas_);
    const Rgba bars = options_.transparent ? Rgba{255, 255, 255, 0} : Rgba{0, 0, 0, 255};
    enlarge(canvas_.image(), {scene_.size, canvas_area(scene_), bars}, options_.workers, frame);
}

void Renderer::emit_primitives() {
    rasteriser_.begin(plan_.brushes);
    const std::vector<Job>& jobs = plan_.jobs;
    for (size_t first = 0, last = 0; first < jobs.size(); first = last) {
        if (first > 0) rasteriser_.flush();
        for (size_t weight = 0; last < jobs.size() && weight < weight_per_pass; ++last) {
            weight += jobs[last].weight;
        }
        options_.workers.for_each(first, last, [&](size_t index, size_t worker) {
            jobs[index].animation->emit(jobs[index].index, rasteriser_.sink(worker));
        });
    }
}

Finish Renderer::finish_at(double time_s) const {
    const bool smooth = std::any_of(plan_.brushes.begin(), plan_.brushes.end(),
                                    [](const Brush& brush) { return brush.shape != Shape::pixel; });
    return {.background =
                options_.transparent ? Light{} : to_light(light_of(scene_.background.at(time_s))),
            .dither = smooth && !scene_.canvas.in_use(),
            .transparent = options_.transparent};
}

}  // namespace starwheel
