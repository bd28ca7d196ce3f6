#pragma once

#include <cstdio>

#include "assets/stored_picture.h"

namespace starwheel {

inline constexpr size_t png_signature_bytes = 8;

// Any colour type and depth. The file is just past its signature. A gamma that is not part of the
// colour tags has been applied.
Result<StoredPicture> decode_png(std::FILE* file, bool with_tags);

}  // namespace starwheel
