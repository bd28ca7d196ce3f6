#pragma once

#include <cstdint>
#include <span>

#include "base/image.h"

namespace starwheel {

size_t yuv420_bytes(Size size);

// The Y, Cb and Cr planes of an opaque image, one after another: BT.709, limited range, with each
// chroma sample at the centre of four pixels.
void to_yuv420(const Image& image, std::span<uint8_t> planes);

}  // namespace starwheel
