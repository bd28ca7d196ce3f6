#pragma once

namespace starwheel::test {

// Spirals with no relief or light, which are drawn straight from a palette.
inline constexpr const char* plain_spiral = R"(loop = 8
[[layer]]
effect = "spiral"
arms = 5
twist = 5
radius = "logarithmic"
speed = 0.375
colors = ["#06020f", "#140634", "#30109c", "#5c1ce0", "#8410a8", "#a80858", "#50062c"]
)";

inline constexpr const char* plain_rays = R"(loop = 8
[[layer]]
effect = "spiral"
arms = 18
twist = 0
speed = 0.25
banded = true
colors = ["#e8502c", "#f86c30"]
)";

}  // namespace starwheel::test
