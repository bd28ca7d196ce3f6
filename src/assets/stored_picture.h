#pragma once

#include <array>
#include <optional>
#include <string>

#include "base/bitmap.h"

namespace starwheel {

// White, red, green and blue.
inline constexpr std::array<double, 8> srgb_chromaticities{0.3127, 0.3290, 0.64, 0.33,
                                                           0.30,   0.60,   0.15, 0.06};

// What a file says of its colours. With none of these, they are sRGB.
struct ColorTags {
    struct Cicp {  // The codes of ITU-T H.273.
        int primaries;
        int transfer;
        bool is_full_range;
    };
    struct Chromaticities {
        std::array<double, 8> xy;
        double gamma;  // 0 is the curve of sRGB.
    };

    // The first of these that can be used counts.
    std::optional<Cicp> cicp;
    std::string icc_profile;
    std::optional<Chromaticities> chromaticities;

    [[nodiscard]] bool empty() const { return !cicp && icc_profile.empty() && !chromaticities; }
};

// A picture as its file stores it, before its colours and orientation are applied.
struct StoredPicture {
    Bitmap bitmap = {};
    Image16 deep = {};  // A 16-bit picture with colour tags has its pixels here instead.
    // The four channels hold ink, and 0 is the most.
    bool is_cmyk = false;
    ColorTags color_tags = {};
    std::string exif = {};  // From its TIFF header on.
};

// Decoders give a cause as their error's message, and `read_picture` adds the file's name.
inline Error cut_short() {
    return {"the file is cut short"};
}
inline Error damaged(const std::string& detail) {
    return {"the file is damaged (" + detail + ")"};
}

}  // namespace starwheel
