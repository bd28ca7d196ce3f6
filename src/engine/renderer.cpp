#include "engine/renderer.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "effects/gradient.h"
#include "raster/convert.h"
#include "raster/enlarge.h"

namespace starwheel {
namespace {

// The weight of the jobs whose primitives are held at once. Each pass copies the picture's light,
// so a large picture takes more in one.
size_t weight_per_pass(Size size) {
    return std::max<size_t>(14'000'000, 3 * size.area());
}

// In a thumbnail of a canvas, every star is still a whole pixel, and so many would glitter.
double pixel_gain(const Scene& scene, Size output) {
    const double share = 2.0 * output.shorter_side() / std::max(scene.canvas.shorter_side, 1);
    return std::min(share * share, 1.0);
}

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

Renderer::Renderer(Scene scene, RenderOptions options)
    : scene_(std::move(scene)),
      options_(std::move(options)),
      timing_(timing_of(scene_)),
      refusal_(check_cycles(scene_)),
      rasteriser_(drawing_size(scene_, timing_.size), options_.workers) {
    if (scene_.background.values().front().size() > 1 && !options_.transparent &&
        !timing_.machine) {
        auto gradient = std::make_shared<Gradient>();
        gradient->colors = scene_.background;
        layers_.push_back({1.0, Blend::normal, gradient->animate(context_of(0))});
        backdrop_ = std::move(gradient);
    }
    for (size_t i = 0; i < scene_.layers.size() && !refusal_; ++i) {
        const Layer& layer = scene_.layers[i];
        if (timing_.machine) {
            screen_ = {timing_.machine->grid};
            program_ = layer.effect->boot(screen_.size, static_cast<uint32_t>(scene_.seed));
            return;
        }
        if (!is_shown(layer)) continue;
        if (auto animation = layer.effect->animate(context_of(i))) {
            layers_.push_back({layer.opacity, layer.blend.as<Blend>(), std::move(animation)});
        }
    }
}

RenderContext Renderer::context_of(size_t layer) const {
    const Size size = drawing_size(scene_, timing_.size);
    // Below about this side, a star of the usual size is too dim to see.
    constexpr double least_side = 420;
    const double side = scene_.canvas.in_use() ? scene_.canvas.shorter_side : least_side;
    return {.size = size,
            .loop_s = timing_.own_loop_s,
            .seed = hash(static_cast<uint64_t>(scene_.seed), static_cast<int64_t>(layer)),
            .pixel_gain = options_.coarse ? 1 : pixel_gain(scene_, timing_.size),
            .has_canvas = scene_.canvas.in_use(),
            .dither = is_dithered(),
            .small_palette = options_.few_colors && scene_.layers.size() == 1,
            .no_haze = options_.no_haze || (options_.few_colors && options_.transparent),
            .boldness = options_.coarse ? std::max(side / size.shorter_side(), 1.0) : 1};
}

void Renderer::draw(double time_s, Frame& frame) {
    if (program_) return draw_classic(time_s, frame);
    draw_light(time_s);
    canvas_.set_format(frame.format());
    rasteriser_.finish(scene_.canvas.in_use() ? canvas_ : frame);
    if (options_.few_colors && scene_.layers.size() == 1) keep_indices();
    if (!scene_.canvas.in_use()) return;
    const Size grid = scene_.canvas.grid;
    enlarge(canvas_.image(),
            letterbox(grid.width > 0 ? fitted_within(grid, timing_.size) : timing_.size,
                      frame.format()),
            options_.workers, frame);
}

void Renderer::draw(double time_s, Image16& image) {
    // Hard pixels have no gradients that more bits would smooth.
    if (program_ || scene_.canvas.in_use()) {
        draw(time_s, shallow_);
        return change_depth(shallow_.image(), image);
    }
    draw_light(time_s);
    rasteriser_.finish(image);
}

const FramePlan& Renderer::plan(double time_s) {
    const double now_s = timing_.reduce(time_s);
    scene_.background.read(now_s, background_);
    plan_.brushes.clear();
    plan_.jobs.clear();
    for (LiveLayer& layer : layers_) {
        const size_t first = plan_.brushes.size();
        layer.animation->plan(now_s, layer.opacity.at(now_s), plan_);
        for (Brush& brush : std::span(plan_.brushes).subspan(first)) {
            brush.blend = layer.blend;
            brush.layer = first;
        }
    }
    return plan_;
}

void Renderer::draw_light(double time_s) {
    plan(time_s);
    rasteriser_.begin(plan_.brushes, finish());
    emit_primitives();
}

void Renderer::keep_indices() {
    const IndexField* const field =
        plan_.brushes.size() == 1 ? plan_.brushes.front().field : nullptr;
    if (field == nullptr || plan_.brushes.front().is_apart() || options_.workers.abandoned())
        return;
    std::copy_n(rasteriser_.colors_of(*field).begin(), palette_.size(), palette_.begin());
    if (!screen_.indices.empty() && field->revision == 0) return;
    screen_ = {drawing_size(scene_, timing_.size)};
    std::vector<uint16_t> row(static_cast<size_t>(screen_.size.width + field_padding));
    for (int y = 0; y < screen_.size.height; ++y) {
        field->fill_row(y, row.data());
        std::copy_n(row.begin(), screen_.size.width, &screen_.at(0, y));
    }
}

void Renderer::draw_classic(double time_s, Frame& frame) {
    std::fill(screen_.indices.begin(), screen_.indices.end(), uint8_t{});
    screen_.palette = {};
    program_->draw(timing_.machine_frame(time_s), plan_.input.script, screen_);

    const Layer& layer = scene_.layers.front();
    const bool fills = timing_.machine->fills_screen;
    const double opacity = is_shown(layer) ? layer.opacity.at(time_s) : 0;
    for (size_t i = 0; i < palette_.size(); ++i) {
        palette_[i] = to_pixel(screen_.palette[i], scene_.background.values().front().front(),
                               i > 0 || fills ? opacity : 0, fills, options_.transparent);
    }
    const bool native = timing_.size == screen_.size;
    ShownPalette colors;
    for (size_t i = 0; i < colors.size(); ++i) colors[i] = in_format(palette_[i], frame.format());
    const Surface surface = (native ? frame : canvas_).overwrite(screen_.size);
    for (int y = 0; y < surface.size.height; ++y) {
        const uint8_t* const indices = &screen_.at(0, y);
        std::transform(indices, indices + surface.size.width, surface.row(y),
                       [&](uint8_t index) { return colors[index]; });
    }
    if (native) return;
    enlarge(canvas_.image(), letterbox(timing_.machine_area(), frame.format()), options_.workers,
            frame);
}

Letterbox Renderer::letterbox(Size area, PixelFormat format) const {
    return {timing_.size, area,
            in_format(options_.transparent ? clear_pixel : Rgba{0, 0, 0, 255}, format)};
}

void Renderer::emit_primitives() {
    const std::vector<Job>& jobs = plan_.jobs;
    const size_t most = weight_per_pass(drawing_size(scene_, timing_.size));
    for (size_t first = 0, last = 0; first < jobs.size(); first = last) {
        if (first > 0) rasteriser_.flush(jobs[first - 1].brushes_reached);
        for (size_t weight = 0; last < jobs.size() && weight < most; ++last) {
            weight += jobs[last].weight;
        }
        options_.workers.for_each(first, last, [&](size_t index, size_t worker) {
            jobs[index].animation->emit(jobs[index].index, rasteriser_.sink(worker));
        });
    }
}

ResolveParams Renderer::finish() const {
    const bool smooth = std::any_of(plan_.brushes.begin(), plan_.brushes.end(),
                                    [](const Brush& brush) { return brush.shape != Shape::pixel; });
    return {.background = options_.transparent || backdrop_
                              ? LinearRgba16{}
                              : to_light(light_of(background_.front())),
            .dither = smooth && !scene_.canvas.in_use() && is_dithered(),
            .transparent = options_.transparent};
}

}  // namespace starwheel
