#include "engine/flash_guard.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace starwheel {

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
    const Scene& scene = renderer.scene();
    if (scene.allow_flashing || speed == 0) return std::nullopt;
    if (auto failure = check_cycles(scene, std::abs(speed))) return failure;
    const Timing& timing = renderer.timing();
    const double whole_s = timing.fps.seconds(default_frames(scene)) / std::abs(speed);
    const int64_t frames = timing.fps.frames(std::min(whole_s, most_s));
    FlashScreen screen(timing.size, timing.fps);
    FlashSamples samples;
    Frame frame;
    Failure failure;
    for (int64_t i = 0; i < frames && !failure; ++i) {
        const double time_s = timing.fps.seconds(i) * speed;
        renderer.draw(timing.machine ? std::abs(time_s) : time_s, frame);
        screen.sample(frame.image(), samples);
        failure = screen.add(samples);
    }
    if (!failure && timing.loop_frames > 0 && whole_s <= most_s) failure = screen.wrap();
    return failure ? failure->at({scene.origin}) : failure;
}

}  // namespace starwheel
