#pragma once

#include <optional>
#include <vector>

#include "base/time.h"
#include "engine/flash_counter.h"

namespace starwheel {

struct FlashCheckOptions {
    int64_t first_frame = 0;  // Only numbers the frames in messages.
    bool loops = false;       // `wrap` will be called.
    // How far off a frame's time may be. Without this in hand, three flashes a second would now and
    // then look like more. Files round their times to milliseconds.
    double time_error_s = 0.0015;
    double most_area = flash_rules::most_area;
};

// Judges a run of frames by the rules in docs/flashing.md. Patches are counted in every frame. Only
// while they come near the limit on area are the sampled pixels counted too, to measure it exactly.
class FlashCheck {
public:
    explicit FlashCheck(Size size, const FlashCheckOptions& options = {});

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] const FlashSampler& sampler() const { return sampler_; }

    // Takes the frames in order, each with the time at which it appears. A failure says when and
    // where. The check can go on after one.
    Failure add(const FlashSamples& samples, double time_s);
    Failure add(const Image& image, double time_s);
    // Runs on into the start of a loop, whose last frame ends at `end_s`.
    Failure wrap(double end_s);
    // Forgets the frames so far.
    void restart();

    // Whether a large area has just flashed once, as it does at the start of any hazard.
    bool has_just_flashed();
    // That area makes both transitions within this time.
    static constexpr double single_flash_s = 0.4;
    // A picture that has not done so for this long is not in the middle of a hazard.
    static constexpr double calm_s = 0.45;

private:
    // The counts over one matte.
    struct Counters {
        Matte matte;
        FlashCounter patches;
        FlashCounter pixels;
        int64_t next_pixel_frame = 0;
    };
    struct PastFrame {
        double time_s;
        std::vector<Rgba> pixels;
    };
    struct OpeningFrame {
        double time_s;
        FlashSamples samples;
    };

    void remember_pixels(const std::vector<Rgba>& pixels);
    void count_pixels(Counters& counters);
    Failure judge(Counters& counters, FlashKind kind);
    [[nodiscard]] Error refusal(Matte matte, FlashKind kind, const FlashArea& area) const;

    Size size_;
    FlashCheckOptions options_;
    FlashSampler sampler_;
    std::vector<Counters> counters_;  // Over black; and over white, once anything is transparent.
    std::vector<PastFrame> past_;     // Oldest first.
    std::vector<PastFrame> spare_;
    std::vector<OpeningFrame> opening_;
    const OpeningFrame* repeated_ = nullptr;  // The frame that `wrap` is at.
    int64_t frames_ = 0;
    double now_s_ = 0;
    FlashSamples samples_;
    std::vector<FlashColor> light_;
};

// A refusal for flashing. It names no way to allow that, since each front end has its own.
Error flashing_error(std::string message);

}  // namespace starwheel
