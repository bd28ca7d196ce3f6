#pragma once

#include <cmath>
#include <optional>

#include "engine/flash_lookahead.h"

namespace starwheel {

// Decides, for every live front end, whether a frame that has been drawn may be shown.
//
// Each frame goes through the flash check before anyone sees it, so a hazard is never completed,
// whatever keys, seeks or edits led to it. At the first single flash, the guard also looks a second
// ahead, and so stops a strobe as it begins. A calm scene never pays for that.
class FlashGuard {
public:
    // The scene of the frames to come, at their size. The frames so far still count.
    void set_scene(const Scene& scene, const RenderOptions& options);
    // The frames that `other` has admitted count as this one's.
    void continue_from(FlashGuard& other);

    // `now_s` is the viewer's clock, and `time_s` the scene's. While the scene is paused, the
    // input's pace is 0.
    Failure admit(const Image& frame, double now_s, double time_s, const LiveInput& input);

    // Whether the scene would flash at once, if played from that time with that input.
    Failure check_start(double time_s, const LiveInput& input);

    // After frames that really flashed, all are refused for a second.
    [[nodiscard]] bool is_holding(double now_s) const { return now_s < shown_.hold_until_s; }

private:
    FlashLookahead& lookahead();

    struct Shown {
        std::optional<FlashCheck> check;
        double last_s = -HUGE_VAL;
        double hold_until_s = -HUGE_VAL;
        double steps_left = HUGE_VAL;  // Frames that looking ahead may draw.
    };

    Scene scene_;
    RenderOptions options_;
    std::optional<FlashLookahead> lookahead_;
    Shown shown_;
};

// Checks `length_s` of playing at full size and at the scene's rate, from that time of the scene
// on. If it `loops`, the check runs on into its start.
Failure check_flashing(Renderer& renderer, double pace, double from_s, double length_s, bool loops);

}  // namespace starwheel
