#pragma once

// The figures of WCAG 2.3.1, in linear light, for both the scene's rule and the pixels' screen.
namespace starwheel::wcag {

// A general flash changes luminance by this much, with its darker end below the second.
inline constexpr double luminance_change = 0.1;
inline constexpr double darker_end_below = 0.8;

// A red flash changes R - G - B by this much, or the u'v' chromaticity by the second, with red at
// least that share of the light at one end.
inline constexpr double red_change = 20.0 / 320;
inline constexpr double chromaticity_change = 0.2;
inline constexpr double saturated_red_share = 0.8;

}  // namespace starwheel::wcag
