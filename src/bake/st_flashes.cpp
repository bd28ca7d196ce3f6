#include "bake/st_flashes.h"

#include "effects/polar/atari.h"
#include "engine/flash_check.h"

namespace starwheel {
namespace {

void show_on_st(const BakedAnimation& animation, const BakedFrame& points, Image& image) {
    IndexedImage screen{st_screen};
    for (const BakedPoint& point : points) {
        if (point.index == 0) continue;
        if (animation.has_bubbles) {
            draw_bubble(point.x, point.y, screen);
        } else {
            screen.at(point.x, point.y) |= animation.st_index(point);
        }
    }
    std::array<Rgba, 4> shown;
    std::ranges::transform(animation.st_palette, shown.begin(), [](Color color) {
        return Rgba{color.red, color.green, color.blue, 255};
    });
    std::ranges::transform(screen.indices, image.pixels.begin(),
                           [shown](uint8_t index) { return shown[index]; });
}

}  // namespace

Failure check_flashing_on_st(const BakedAnimation& animation, const Workers& workers) {
    // A player repeats any table, whether or not its scene loops.
    FlashCheck check(st_screen, {.loops = true});
    int64_t frames = 0;
    std::vector<Image> images(workers.count, Image{st_screen});
    // Frames are drawn on any thread, a batch at a time, and judged in order.
    std::vector<FlashSamples> batch(64);
    for (size_t first = 0; first < animation.frames.size(); first += batch.size()) {
        const size_t count = std::min(batch.size(), animation.frames.size() - first);
        workers.for_each(0, count, [&](size_t i, size_t worker) {
            show_on_st(animation, animation.frames[first + i], images[worker]);
            check.sampler().sample(images[worker], batch[i]);
        });
        if (workers.abandoned()) return Error{};
        for (const FlashSamples& samples : std::span(batch).first(count)) {
            if (auto failure = check.add(samples, animation.fps.seconds(frames++))) return failure;
        }
    }
    return check.wrap(animation.fps.seconds(frames));
}

}  // namespace starwheel
