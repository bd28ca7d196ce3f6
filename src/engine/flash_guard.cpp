#include "engine/flash_guard.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace starwheel {

void FlashGuard::set_scene(const Scene& scene, const RenderOptions& options) {
    scene_ = scene;
    options_ = options;
    lookahead_.reset();
}

void FlashGuard::continue_from(FlashGuard& other) {
    std::swap(shown_, other.shown_);
}

FlashLookahead& FlashGuard::lookahead() {
    if (!lookahead_) lookahead_.emplace(scene_, options_, FlashLookahead::clear_area);
    return *lookahead_;
}

Failure FlashGuard::check_start(double time_s, const LiveInput& input) {
    if (scene_.allow_flashing || is_still(scene_)) return std::nullopt;
    return lookahead().check_start(time_s, input);
}

Failure FlashGuard::admit(const Image& frame, double now_s, double time_s, const LiveInput& input) {
    if (scene_.allow_flashing) return std::nullopt;
    const auto refusal = [&] {
        return flashing_error("more than three flashes a second can cause seizures")
            .at({scene_.origin});
    };
    if (is_holding(now_s)) return refusal();

    // No display is faster, and a host that draws in tiny steps must not fill the memory.
    constexpr double shortest_frame_s = 1.0 / 500;
    constexpr double live_time_error_s = 0.05;
    const bool is_resized = shown_.check && shown_.check->size() != frame.size;
    if (!shown_.check || is_resized) {
        shown_.check.emplace(frame.size, FlashCheckOptions{.time_error_s = live_time_error_s});
    } else if (now_s < shown_.last_s) {
        shown_.check->restart();
    } else if (now_s - shown_.last_s < shortest_frame_s) {
        return std::nullopt;
    }
    shown_.last_s = now_s;
    if (shown_.check->add(frame, now_s)) {
        shown_.check->restart();
        shown_.hold_until_s = now_s + 1;
        return refusal();
    }

    // An edit or a key at every frame would start the lookahead afresh each time, so its work is
    // rationed. A new size has no past, so then only the lookahead can find a strobe.
    constexpr double steps_per_frame = 4;
    constexpr double most_steps = 1.5 * FlashLookahead::steps_per_second;
    shown_.steps_left = std::min(shown_.steps_left + steps_per_frame, most_steps);
    if (input.pace == 0 || !(is_resized || shown_.check->has_just_flashed())) return std::nullopt;
    if (is_resized && shown_.steps_left < most_steps / 2) return std::nullopt;
    return lookahead().check_ahead(time_s, input, FlashCheck::single_flash_s, shown_.steps_left);
}

Failure check_flashing(Renderer& renderer, double pace, double from_s, double length_s,
                       bool loops) {
    if (renderer.scene().allow_flashing || pace == 0) return std::nullopt;
    const Timing& timing = renderer.timing();
    if (auto failure = timing.check_time(from_s)) return failure;
    FlashCheck check(timing.size, {std::llround(from_s * timing.fps.per_second()), loops});
    const int64_t frames = timing.fps.frames(length_s);
    Frame frame;
    Failure failure;
    for (int64_t i = 0; i < frames && !failure; ++i) {
        const double time_s = from_s + timing.fps.seconds(i) * pace;
        renderer.draw(timing.has_own_clock() ? std::abs(time_s) : time_s, frame);
        failure = check.add(frame.image(), from_s + timing.fps.seconds(i));
    }
    if (!failure && loops) failure = check.wrap(from_s + timing.fps.seconds(frames));
    return failure ? failure->at({renderer.scene().origin}) : failure;
}

}  // namespace starwheel
