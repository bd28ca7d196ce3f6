// The parts of the module starwheel-pictures.
#pragma once

#include <string_view>

#include "assets/stored_picture.h"

namespace starwheel {

// What precedes the TIFF header of EXIF data in a JPEG.
inline constexpr std::string_view exif_signature{"Exif\0\0", 6};

Result<StoredPicture> decode_jpeg(std::string_view file);
// Of an animation, the first frame.
Result<StoredPicture> decode_webp(std::string_view file);

// Leaves 8-bit sRGB in the bitmap. As in a browser, a tag that cannot be used is passed over.
void convert_to_srgb(StoredPicture& picture);
void turn_upright(StoredPicture& picture);

}  // namespace starwheel
