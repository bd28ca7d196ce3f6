#pragma once

#include <optional>

#include "engine/flash_check.h"
#include "engine/renderer.h"

namespace starwheel {

// Draws a small copy of a scene, for a quick check. Spirals keep the contrast that they have at the
// scene's own size.
Renderer small_copy_of(const Scene& scene, RenderOptions options);

// Checks what a scene is about to show, by drawing a small copy of it 60 times for each second of
// playing. The times are a little uneven, so no strobe can hide between them, whatever the rate of
// the display. The copy blurs small detail into larger areas, so once it
// seems to flash, frames of the real size take over and decide. A pace is how fast the scene's time
// runs; it may be negative.
class FlashLookahead {
public:
    // These are not the frames that will be shown. A caller that also checks the real frames, or
    // that refuses for good, can leave close cases alone by passing this.
    static constexpr double clear_area = 1.0 / 3;
    static constexpr int steps_per_second = 60;

    FlashLookahead(const Scene& scene, const RenderOptions& options,
                   double most_area = flash_rules::most_area);

    // Whether the frame at that time is within a second of a hazard, before or after. Calls that
    // follow the playing draw only what is new, and stop once a whole loop has passed.
    Failure check_around(double time_s, const LiveInput& input);

    // The same for the next second and `past_s` of playing before it, in at most `steps_left`
    // frames, from which it takes those that it draws. The next call goes on from there.
    Failure check_ahead(double time_s, const LiveInput& input, double past_s, double& steps_left);

    // Whether the scene flashes as it starts to play from that time. It stops as soon as the
    // picture proves calm.
    Failure check_start(double time_s, const LiveInput& input);

    // The same at enough times to cover a scene with keyframes or waves, played at its own pace.
    Failure check_throughout();

private:
    void restart(int64_t step, const LiveInput& input);
    [[nodiscard]] bool is_following(const LiveInput& input) const;
    bool switch_to_real_size();
    void draw_step(double time_s, const LiveInput& input);
    [[nodiscard]] Failure hazard_since(int64_t step) const;

    Scene scene_;
    RenderOptions options_;
    FlashCheckOptions check_options_;
    Renderer renderer_;
    Frame frame_;
    FlashCheck check_;

    // The run of steps checked so far, what it was played with, and its steps that flashed.
    int64_t first_step_ = 0;
    int64_t next_step_ = 0;
    double pace_ = 0;
    double turn_rate_ = 0;
    size_t keys_ = 0;
    std::vector<int64_t> flashing_steps_;
};

}  // namespace starwheel
