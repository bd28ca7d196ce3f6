#include "export/quick_flash_check.h"

#include <algorithm>

#include "engine/flash_lookahead.h"
#include "export/format.h"
#include "export/pipeline.h"
#include "export/threads.h"

namespace starwheel {
namespace {

// Other exports take little longer than the quick check would.
bool is_slow_export(const Clip& clip, int64_t count) {
    const Format* const format = clip.format;
    const bool compresses =
        (format->encoding != nullptr && !(clip.options.draft && format->has_draft)) ||
        format->sequence_codec != nullptr || format == &apng_format || format == &webp_format;
    return compresses && clip.size().area() >= Size{1280, 720}.area() &&
           clip.fps().seconds(count) > 2;
}

Failure check_real_frames(const Clip& clip, int64_t first, int64_t end, const Workers& workers) {
    ClipRenderer renderer(clip, {}, workers);
    FlashCheck check(clip.size(), {clip.frame_number(first)});
    for (int64_t index = first; index < end; ++index) {
        const Image& image = renderer.draw(index).image;
        if (workers.abandoned()) break;
        if (auto failure = check.add(image, clip.fps().seconds(clip.frame_number(index))))
            return failure->at({clip.scene.origin});
    }
    return std::nullopt;
}

}  // namespace

Failure quick_flash_check(const Clip& clip, int64_t count, const Cancel& cancel) {
    if (clip.scene.allow_flashing || !is_slow_export(clip, count)) return std::nullopt;
    Threads threads(clip.options.threads);
    Workers workers = threads.workers();
    workers.abandon = &cancel;
    Renderer small = small_copy_of(clip.scene, {clip.options.transparent, workers});
    FlashCheck check(small.timing().size);
    Frame frame;

    // Each part goes on until the picture is calm. The next begins a second after it began.
    constexpr int64_t most_parts = 240;
    const int64_t second = clip.fps().frames(1);
    const int64_t calm_frames = clip.fps().frames(FlashCheck::calm_s);
    const int64_t spacing = std::max(second, count / most_parts);
    int false_alarms = 0;
    for (int64_t first = 0; first < count && false_alarms < 2; first += spacing) {
        check.restart();
        int64_t index = first;
        bool flashes = false;
        for (int64_t last_flash = first;
             !flashes && index < std::min({count, first + 2 * second, last_flash + calm_frames});
             ++index) {
            small.draw(clip.time_of(index), frame);
            if (cancel) return Error{};
            flashes = check.add(frame.image(), clip.fps().seconds(index)).has_value();
            if (check.has_just_flashed()) last_flash = index;
        }
        if (!flashes) continue;
        if (auto failure = check_real_frames(clip, first, std::min(index + second, count), workers))
            return failure;
        ++false_alarms;
    }
    return std::nullopt;
}

}  // namespace starwheel
