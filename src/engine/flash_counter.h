#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/flash_rules.h"
#include "engine/flash_sampler.h"

namespace starwheel {

// Each is counted apart.
enum class FlashKind { luminance, red_hue, red_level };
inline constexpr FlashKind flash_kinds[] = {FlashKind::luminance, FlashKind::red_hue,
                                            FlashKind::red_level};

// A field of view, by its top left place, and the share of it that flashes.
struct FlashArea {
    int column = 0;
    int row = 0;
    double share = 0;
};

// Finds the transitions at each place of a grid, and keeps the times of the latest. Places are
// counted apart, since a spiral hardly moves the mean of the whole frame.
class FlashCounter {
public:
    explicit FlashCounter(const FlashGrid& grid) : grid_(grid) {}

    // Takes the frames in order of time.
    void add(std::span<const FlashColor> colors, double time_s);
    void restart() { frames_ = 0; }

    // The field of view in which most places made that many transitions after `since_s`. A share
    // that cannot be over `least_share` is given as 0.
    FlashArea busiest_field(FlashKind kind, int transitions, double since_s, double least_share);

private:
    struct Hue {
        FlashColor color;
        float u = 0;
        float v = 0;
        float from_red = 0;  // The square of its distance from pure red.
        bool is_saturated_red = false;

        static Hue of(FlashColor color);
        [[nodiscard]] bool is_far_from(const Hue& other) const;
    };

    // As `LuminanceSwing`, with 1 for a transition to red.
    struct RedHueSwing {
        Hue last;
        Hue reddest;  // The extremes since the last transition.
        Hue least_red;

        int follow(FlashColor color, int heading);
    };

    struct RedLevelSwing {
        struct Level {
            float excess = 0;  // R - G - B. An extreme of 0 is not known yet.
            bool is_saturated = false;
        };
        Level low;
        Level high;

        int follow(FlashColor color, int heading);
    };

    struct Transitions {
        // For each place: its latest time, the one before, and so on.
        std::array<std::vector<double>, flash_rules::failing_transitions> times_s;
        std::array<double, flash_rules::failing_transitions> latest_s = {};  // Of any place.
        std::vector<int8_t> headings;
        // Places that were already in mid-swing at the first frame.
        std::vector<uint8_t> began_moving;
    };

    void start(std::span<const FlashColor> colors, double time_s);
    void record(Transitions& transitions, size_t place, int heading, double time_s) const;
    void note_first_motion(std::span<const FlashColor> colors);

    FlashGrid grid_;
    int64_t frames_ = 0;
    double start_s_ = 0;
    std::vector<FlashColor> colors_;
    std::vector<LuminanceSwing> luminance_;
    std::vector<RedHueSwing> red_hue_;
    std::vector<RedLevelSwing> red_level_;
    std::array<Transitions, std::size(flash_kinds)> transitions_;
    std::vector<int> sums_;
};

}  // namespace starwheel
