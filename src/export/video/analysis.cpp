#include "export/video/analysis.h"

#include <algorithm>
#include <cmath>

#include "export/pipeline.h"
#include "export/threads.h"
#include "raster/yuv.h"

namespace starwheel {
namespace {

// The alpha of all the pixels, if that is 0 or 255.
std::optional<uint8_t> flat_alpha(const Image& image) {
    const uint8_t first = image.pixels.front().alpha;
    const bool is_flat =
        (first == 0 || first == 255) &&
        std::ranges::all_of(image.pixels, [&](Rgba pixel) { return pixel.alpha == first; });
    return is_flat ? std::optional(first) : std::nullopt;
}

}  // namespace

double measure_calm(const Clip& clip, const Cancel& cancel) {
    // Mean steps of luma in a thirtieth of a second. A slow flight through a nebula has 0.5, and
    // a cruise through stars 4.
    constexpr double calm_step = 0.8;
    constexpr double lively_step = 1.6;
    constexpr double moments[] = {0.17, 0.5, 0.83};
    Threads threads(clip.options.threads);
    Workers workers = threads.workers();
    workers.abandon = &cancel;
    Renderer renderer(clip.scene, {.workers = workers});
    Frame frame;
    const auto draw_planes = [&](double time_s, Bytes& planes) {
        renderer.draw(time_s, frame);
        planes.resize(yuv420_bytes(frame.image().size));
        to_yuv420(frame.image(), planes);
    };
    const double length_s = clip.timing.fps.seconds(default_frames(clip.scene));
    const size_t area = clip.timing.size.area();
    double step = 0;
    Bytes before;
    Bytes after;
    for (const double moment : moments) {
        if (cancel || step >= lively_step) return 0;
        draw_planes(moment * length_s, before);
        draw_planes(moment * length_s + 1.0 / 30, after);
        if (cancel) return 0;
        int64_t sum = 0;
        for (size_t i = 0; i < area; ++i) sum += std::abs(before[i] - after[i]);
        step += static_cast<double>(sum) / static_cast<double>(area * std::size(moments));
    }
    return std::clamp((lively_step - step) / (lively_step - calm_step), 0.0, 1.0);
}

std::vector<int64_t> find_flat_alpha_starts(const Clip& clip, const Cancel& cancel) {
    const int64_t period = clip.period();
    if (clip.fps().seconds(period) > 60) return {};
    Threads threads(clip.options.threads);
    Workers workers = threads.workers();
    workers.abandon = &cancel;
    ClipRenderer renderer(clip, {}, workers);
    std::vector<int64_t> starts;
    std::optional<uint8_t> previous;
    for (int64_t index = 0; index < period; ++index) {
        const Image& image = renderer.draw(index).image;
        if (cancel) break;
        const std::optional<uint8_t> alpha = flat_alpha(image);
        if (alpha && alpha != previous) starts.push_back(index);
        previous = alpha;
    }
    return starts;
}

}  // namespace starwheel
