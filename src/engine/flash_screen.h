#pragma once

#include <array>
#include <vector>

#include "base/time.h"
#include "engine/flash_sampler.h"

namespace starwheel {

inline constexpr std::string_view calming_hint = "slow it down, dim it or thin it out";

// Screens frames by the general and red flash rules of WCAG 2.3.1: no more than three flashes in
// a second, over more than a quarter of any part that is a third of the picture each way. It counts
// at each place apart, since a spiral hardly moves the mean of the whole frame.
class FlashScreen {
public:
    // `first_frame` only numbers the frames for messages.
    FlashScreen(Size size, FrameRate fps, int64_t first_frame = 0);

    void sample(const Image& image, FlashSamples& samples) const {
        sampler_.sample(image, samples);
    }
    // Takes the frames in order. A failure says when and where.
    Failure add(const FlashSamples& samples);
    // The same for frames that will never wrap. This allocates nothing.
    Failure advance(const FlashSamples& samples);
    // After the last frame of a loop: runs on into its start.
    Failure wrap();

private:
    static constexpr size_t failing_transitions = 7;

    // One rule's count at every patch. Each rule measures something that swings between a low and
    // a high, and asks something of the low end.
    struct Tally {
        std::string_view name;
        float threshold;
        std::vector<float> value = {};
        std::vector<float> qualifies = {};  // 1 or 0, like the other flags here.
        std::vector<float> low = {};
        std::vector<float> low_qualifies = {};
        std::vector<float> high = {};
        std::vector<float> direction = {};
        std::vector<float> turned = {};
        std::vector<std::array<int64_t, failing_transitions - 1>> times = {};
        std::vector<int64_t> flashing_until = {};
        int64_t last_flashing = -1;
    };

    void measure(const FlashSamples& samples);
    void count(Tally& tally) const;
    Failure judge(const Tally& tally);

    FlashSampler sampler_;
    Size grid_;
    Size size_;
    FrameRate fps_;
    int64_t first_frame_;
    int64_t frames_in_second_;
    std::array<Tally, 3> tallies_;
    std::vector<FlashSamples> opening_;
    std::vector<int> sums_;
    int64_t frame_ = 0;
    int64_t loop_frames_ = 0;  // Known once it wraps.
};

}  // namespace starwheel
