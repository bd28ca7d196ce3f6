// The figures of the flash check: WCAG 2.3.1, as Jordan and Vanderheiden updated it in 2024
// (doi:10.1145/3694790). Light is linear, and white is 1.
#pragma once

namespace starwheel::flash_rules {

// Two transitions, one each way, make a flash.
inline constexpr int most_flashes_per_second = 3;
inline constexpr int failing_transitions = 2 * most_flashes_per_second + 1;

// A luminance transition needs both. The contrast is the larger where the darker state is over 0.8.
inline constexpr float luminance_change = 0.1F;
inline constexpr float michelson_contrast = 1.0F / 17;

// The least luminance that is a transition away from `darker`.
constexpr float brighter_state(float darker) {
    const float by_change = darker + luminance_change;
    const float by_contrast = darker * ((1 + michelson_contrast) / (1 - michelson_contrast));
    return by_change > by_contrast ? by_change : by_contrast;
}

// In a red transition, red is this share of one state's light, and the states are this far apart in
// CIE 1976 u'v'.
inline constexpr float saturated_red_share = 0.8F;
inline constexpr float chromaticity_change = 0.2F;

// That distance cannot see a red that pulses, since its hue hardly changes. So between two states
// that are both mostly red, one of them saturated, WCAG 2.0's change in R - G - B still counts.
inline constexpr float red_level_change = 20.0F / 320;

// A hazard covers more than this share of a square field of view, whose side is this share of the
// picture's shorter side.
inline constexpr double most_area = 0.25;
inline constexpr double field_side = 416.0 / 1080;
// Where the same area also flashes in another kind, the test media call a hazard some that lie just
// under that limit. So it is lowered to this share of itself.
inline constexpr double mixed_area_share = 0.92;

}  // namespace starwheel::flash_rules

namespace starwheel {

// Finds the alternating transitions in a series of luminances.
struct LuminanceSwing {
    float low;  // The extremes since the last transition.
    float high;

    // Returns 1 for a transition up, -1 for one down, and otherwise 0. `heading` is the last of
    // those that was not 0.
    int follow(float light, int heading) {
        const int turn = heading <= 0 && light >= flash_rules::brighter_state(low)    ? 1
                         : heading >= 0 && high >= flash_rules::brighter_state(light) ? -1
                                                                                      : 0;
        low = turn != 0 || light < low ? light : low;
        high = turn != 0 || light > high ? light : high;
        return turn;
    }
};

}  // namespace starwheel
