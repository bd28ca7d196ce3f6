#include "png_maker.h"

namespace starwheel::test {

std::string png_bytes(const PngContent& content) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(
        png, &file,
        [](png_structp self, png_bytep data, size_t size) {
            static_cast<std::string*>(png_get_io_ptr(self))->append(data, data + size);
        },
        [](png_structp) {});
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    const auto [width, height] = content.size;
    png_set_IHDR(png, info, width, height, content.depth, content.color_type,
                 content.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    if (content.gamma > 0) png_set_gAMA(png, info, content.gamma);
    if (!content.palette.empty())
        png_set_PLTE(png, info, content.palette.data(), int(content.palette.size()));
    if (!content.palette_alphas.empty()) {
        png_set_tRNS(png, info, content.palette_alphas.data(), int(content.palette_alphas.size()),
                     nullptr);
    }
    if (content.first_is_clear) {
        const auto at = [&](size_t i) { return png_uint_16(content.samples[i]); };
        png_color_16 clear{0, at(0), at(1), at(2), at(0)};
        png_set_tRNS(png, info, nullptr, 0, &clear);
    }
    png_write_info(png, info);

    std::vector<png_byte> bytes;
    for (const int sample : content.samples) {
        if (content.depth == 16) bytes.push_back(png_byte(sample >> 8));
        bytes.push_back(png_byte(sample));
    }
    if (bytes.empty()) {
        png_write_chunk(png, reinterpret_cast<png_const_bytep>("IDAT"), nullptr, 0);
    } else {
        std::vector<png_bytep> rows(height);
        for (int y = 0; y < height; ++y) rows[y] = &bytes[bytes.size() / height * y];
        png_set_packing(png);
        png_write_image(png, rows.data());
        png_write_end(png, nullptr);
    }
    png_destroy_write_struct(&png, &info);
    return file;
}

}  // namespace starwheel::test
