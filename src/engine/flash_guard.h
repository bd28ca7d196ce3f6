#pragma once

#include <optional>

#include "engine/flash_screen.h"
#include "engine/renderer.h"

namespace starwheel {

// Live frames come unevenly, so limits on them keep a tenth in hand.
inline constexpr double live_margin = 0.9;

// Screens frames as they are shown.
class FlashGuard {
public:
    // Time that has passed on the screen.
    void advance(double seconds) { unscreened_s_ += seconds; }
    // Whether the frames up to this one flashed. It then starts afresh.
    bool finds_flashing(const Image& image);
    void reset() { screen_.reset(); }

private:
    std::optional<FlashScreen> screen_;
    Size size_;
    FlashSamples samples_;
    double unscreened_s_ = 0;
};

// Screens the scene before it is shown, played `speed` times as fast: its loop, or `most_s` of it
// if that is less.
Failure screen_ahead(Renderer& renderer, double speed, double most_s);
// The same for `length_s` of playing, from that time of the scene on.
Failure screen_part(Renderer& renderer, double speed, double from_s, double length_s);

}  // namespace starwheel
