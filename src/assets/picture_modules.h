// The entry points of the two modules that are loaded only for pictures that need them.
#pragma once

#include <memory>
#include <string_view>

#include "assets/stored_picture.h"

namespace starwheel {

struct PictureCodecs {
    Result<StoredPicture> (*decode_jpeg)(std::string_view file);
    Result<StoredPicture> (*decode_webp)(std::string_view file);
    // Converts it to sRGB, and turns it upright.
    void (*apply_tags)(StoredPicture& picture);
};

struct SvgCodec {
    Result<std::shared_ptr<const VectorPicture>> (*open)(std::string_view file);
};

inline constexpr size_t max_svg_bytes = 10'000'000;

}  // namespace starwheel

extern "C" {
[[gnu::visibility("default")]] const starwheel::PictureCodecs* starwheel_picture_codecs();
[[gnu::visibility("default")]] const starwheel::SvgCodec* starwheel_svg_codec();
}
