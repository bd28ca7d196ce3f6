#include "engine/renderer.h"

#include "engine/classic_source.h"
#include "engine/layer_source.h"
#include "raster/convert.h"

namespace starwheel {

Letterbox RenderOptions::letterbox(Size output, Size area, PixelFormat format) const {
    return {output, area, in_format(transparent ? clear_pixel : Rgba{0, 0, 0, 255}, format)};
}

Renderer::Renderer(Scene scene, RenderOptions options)
    : scene_(std::make_unique<Scene>(std::move(scene))), timing_(timing_of(*scene_)) {
    if (scene_->classic() != nullptr) {
        source_ = std::make_unique<ClassicSource>(*scene_, std::move(options));
    } else {
        source_ = std::make_unique<LayerSource>(*scene_, std::move(options));
    }
}

void Renderer::draw(double time_s, Image16& image) {
    if (source_->draw(time_s, input_, image)) return;
    draw(time_s, frame8_);
    change_depth(frame8_.image(), image);
}

void Renderer::draw(double time_s, HdrImage& image) {
    if (source_->draw(time_s, input_, image)) return;
    draw(time_s, frame8_);
    std::array<float, 256> lights;
    for (size_t level = 0; level < lights.size(); ++level)
        lights[level] = static_cast<float>(light_at(static_cast<double>(level)) / linear_one);
    image.resize(frame8_.image().size);
    std::transform(frame8_.image().pixels.begin(), frame8_.image().pixels.end(),
                   image.pixels.begin(), [&](Rgba straight) {
                       const Rgba pixel = premultiplied(straight);
                       return Pixel<float>{lights[pixel.red], lights[pixel.green],
                                           lights[pixel.blue],
                                           static_cast<float>(pixel.alpha) / 255};
                   });
}

}  // namespace starwheel
