#include "engine/classic_source.h"

#include <algorithm>
#include <cmath>

#include "raster/convert.h"
#include "raster/enlarge.h"

namespace starwheel {
namespace {

Rgba to_pixel(Color color, Color background, double opacity, bool covers, bool transparent) {
    const auto mix = [&](uint8_t under, uint8_t over) {
        return std::lerp(transparent ? 0 : under, over, opacity);
    };
    const double shown[] = {mix(background.red, color.red), mix(background.green, color.green),
                            mix(background.blue, color.blue)};
    const double alpha =
        transparent
            ? std::round(std::max({covers ? 255 * opacity : 0, shown[0], shown[1], shown[2]}))
            : 255;
    if (alpha == 0) return clear_pixel;
    const auto straight = [&](size_t c) {
        return static_cast<uint8_t>(std::min(std::round(shown[c] * 255 / alpha), 255.0));
    };
    return {straight(0), straight(1), straight(2), static_cast<uint8_t>(alpha)};
}

}  // namespace

ClassicSource::ClassicSource(const Scene& scene, RenderOptions options)
    : scene_(scene),
      options_(std::move(options)),
      timing_(timing_of(scene)),
      program_(scene.classic()->make_program(timing_.native_size(), scene.classic_seed())),
      indexed_{{timing_.native_size()}} {}

void ClassicSource::resolve_colors(double time_s) {
    const Layer& layer = scene_.layers.front();
    const bool fills = timing_.video_mode->fills_screen;
    const double opacity = options_.shows(layer) ? layer.opacity.at(time_s) : 0;
    const Color background = scene_.background.values().front().front();
    for (size_t i = 0; i < indexed_.colors.size(); ++i) {
        indexed_.colors[i] = to_pixel(indexed_.screen.palette[i], background,
                                      i > 0 || fills ? opacity : 0, fills, options_.transparent);
    }
}

void ClassicSource::draw(double time_s, const LiveInput& input, Frame& frame) {
    IndexedImage& screen = indexed_.screen;
    std::fill(screen.indices.begin(), screen.indices.end(), uint8_t{});
    screen.palette = {};
    program_->draw(timing_.native_frame(time_s), input.script, screen);
    resolve_colors(time_s);

    const bool is_native = timing_.size == screen.size;
    ShownPalette colors;
    for (size_t i = 0; i < colors.size(); ++i)
        colors[i] = in_format(indexed_.colors[i], frame.format());
    const Surface surface = (is_native ? frame : native_).overwrite(screen.size);
    for (int y = 0; y < surface.size.height; ++y) {
        const uint8_t* const indices = &screen.at(0, y);
        std::transform(indices, indices + surface.size.width, surface.row(y),
                       [&](uint8_t index) { return colors[index]; });
    }
    if (is_native) return;
    enlarge(native_.image(),
            options_.letterbox(timing_.size, timing_.native_area(), frame.format()),
            options_.workers, frame);
}

}  // namespace starwheel
