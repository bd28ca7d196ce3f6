#include "assets/png_file.h"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>

#include "base/text.h"

namespace starwheel {

Result<std::shared_ptr<const Bitmap>> read_png(const std::string& path) {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    const auto unreadable = [&] {
        return Error{fmt::format("cannot read {} as a PNG: {}", in_quotes(path), png.message)};
    };
    if (png_image_begin_read_from_file(&png, path.c_str()) == 0) return unreadable();
    const Size size{static_cast<int>(png.width), static_cast<int>(png.height)};
    if (auto failure = check_bitmap_size(size, path)) {
        png_image_free(&png);
        return *failure;
    }
    const bool is_indexed = (png.format & PNG_FORMAT_FLAG_COLORMAP) != 0;
    png.format = is_indexed ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA;
    // Paint programs mean sRGB by a 16-bit file with no gamma, where libpng would assume linear.
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    const auto bitmap = std::make_shared<Bitmap>(Bitmap{{size}});
    Image::Pixels& pixels = bitmap->image.pixels;
    if (is_indexed) bitmap->indices.resize(pixels.size());
    void* const buffer = is_indexed ? static_cast<void*>(bitmap->indices.data()) : pixels.data();
    if (png_image_finish_read(&png, nullptr, buffer, 0, bitmap->palette.data()) == 0) {
        Error error = unreadable();
        error.hint = "the file is cut short or damaged";
        return error;
    }
    bitmap->colors = is_indexed ? png.colormap_entries : 0;
    bitmap->look_up_colors();
    return std::shared_ptr<const Bitmap>(bitmap);
}

}  // namespace starwheel
