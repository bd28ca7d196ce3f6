#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/image.h"

namespace starwheel {

size_t yuv420_bytes(Size size);

// The Y, Cb and Cr planes of an image, one after another: BT.709, limited range, with each
// chroma sample at the centre of four pixels.
void to_yuv420(const Image& image, std::span<uint8_t> planes);

enum class Chroma { quarter, half, full };  // 4:2:0, 4:2:2 and 4:4:4.

// The same in 10 bits of 16, with chroma at the left of each pair, and then alpha if it is wanted.
// The sides that chroma halves must be even.
void to_deep_yuv(const Image16& image, Chroma chroma, bool alpha, std::vector<uint16_t>& planes);

}  // namespace starwheel
