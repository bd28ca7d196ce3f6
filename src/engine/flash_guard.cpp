#include "engine/flash_guard.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace starwheel {
namespace {

Failure screen_frames(Renderer& renderer, double speed, double from_s, double length_s,
                      bool wraps) {
    const Scene& scene = renderer.scene();
    if (scene.allow_flashing || speed == 0) return std::nullopt;
    if (auto failure = check_cycles(scene, std::abs(speed))) return failure;
    const Timing& timing = renderer.timing();
    if (auto failure = timing.check_time(from_s)) return failure;
    FlashScreen screen(timing.size, timing.fps, std::llround(from_s * timing.fps.per_second()));
    FlashSamples samples;
    Frame frame;
    Failure failure;
    for (int64_t i = 0, frames = timing.fps.frames(length_s); i < frames && !failure; ++i) {
        const double time_s = from_s + timing.fps.seconds(i) * speed;
        renderer.draw(timing.has_own_clock() ? std::abs(time_s) : time_s, frame);
        screen.sample(frame.image(), samples);
        failure = screen.add(samples);
    }
    if (!failure && wraps) failure = screen.wrap();
    return failure ? failure->at({scene.origin}) : failure;
}

}  // namespace

bool FlashGuard::finds_flashing(const Image& image) {
    constexpr int screenings_per_second = 60;
    const double due = std::floor(unscreened_s_ * screenings_per_second);
    if (due == 0) return false;
    unscreened_s_ -= due / screenings_per_second;
    if (std::exchange(size_, image.size) != image.size || !screen_)
        screen_.emplace(size_, FrameRate{static_cast<int>(live_margin * screenings_per_second), 1});
    screen_->sample(image, samples_);
    for (int i = 0; i < std::min<double>(due, screenings_per_second); ++i) {
        if (!screen_->advance(samples_)) continue;
        reset();
        return true;
    }
    return false;
}

Failure screen_ahead(Renderer& renderer, double speed, double most_s) {
    if (speed == 0) return std::nullopt;
    const Timing& timing = renderer.timing();
    const double whole_s = timing.fps.seconds(screened_frames(renderer.scene())) / std::abs(speed);
    return screen_frames(renderer, speed, 0, std::min(whole_s, most_s),
                         timing.loop_frames > 0 && whole_s <= most_s);
}

Failure screen_part(Renderer& renderer, double speed, double from_s, double length_s) {
    return screen_frames(renderer, speed, from_s, length_s, false);
}

}  // namespace starwheel
