#pragma once

#include <cstddef>
#include <cstdint>

namespace starwheel::frei0r {

// Lays `above`, which is premultiplied, on `below` as editors do: in sRGB, with straight alpha. The
// pixels are RGBA and need no alignment, and `out` may be either of the others.
void composite(const uint8_t* above, const uint8_t* below, uint8_t* out, size_t pixels);

}  // namespace starwheel::frei0r
