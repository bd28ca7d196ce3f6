#pragma once

#include <cstddef>
#include <cstdint>

namespace starwheel::frei0r {

// Lays `above` on `below` as editors do: in sRGB, with straight alpha throughout. The pixels are
// RGBA and need no alignment, and `out` may be `below`.
void composite(const uint8_t* above, const uint8_t* below, uint8_t* out, size_t pixels);

}  // namespace starwheel::frei0r
