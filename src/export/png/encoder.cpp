#include "export/png/encoder.h"

#include <libdeflate.h>

#include <cstring>

namespace starwheel {
namespace {

// Deeper searches pay only for enlarged pixels, whose rows repeat.
int deflate_level(const PngLayout& layout) {
    return layout.hard_pixels ? 6 : 3;
}

// It writes one byte past the line.
void copy_rgb(const uint8_t* pixels, size_t width, uint8_t* line) {
    for (size_t x = 0; x < width; ++x) std::memcpy(line + 3 * x, pixels + 4 * x, 4);
}

// Big-endian, and less the pixel to the left: low bytes seldom repeat, but their steps do.
template <size_t channels>
void copy_deep(const uint8_t* pixels, size_t width, uint8_t* line) {
    uint16_t left[4] = {};
    for (size_t x = 0; x < width; ++x) {
        uint16_t levels[4];
        std::memcpy(levels, pixels + sizeof levels * x, sizeof levels);
        for (size_t c = 0; c < channels; ++c) {
            *line++ = static_cast<uint8_t>((levels[c] >> 8) - (left[c] >> 8));
            *line++ = static_cast<uint8_t>(levels[c] - left[c]);
            left[c] = levels[c];
        }
    }
}

}  // namespace

void append_png_chunk(Bytes& file, std::string_view type, ByteView data) {
    append_big_endian(file, data.size(), 4);
    const size_t start = file.size();
    append(file, bytes_of(type));
    append(file, data);
    append_big_endian(file, libdeflate_crc32(0, &file[start], file.size() - start), 4);
}

void append_png_header(Bytes& file, const PngLayout& layout) {
    constexpr uint8_t perceptual_intent[] = {0};
    const uint8_t color_type = layout.alpha ? 6 : 2;
    Bytes header;
    append_big_endian(header, layout.size.width, 4);
    append_big_endian(header, layout.size.height, 4);
    append(header, Bytes{static_cast<uint8_t>(layout.depth), color_type, 0, 0, 0});
    append(file, bytes_of("\x89PNG\r\n\x1a\n"));
    append_png_chunk(file, "IHDR", header);
    append_png_chunk(file, "sRGB", perceptual_intent);
}

PngEncoder::PngEncoder(const PngLayout& layout)
    : layout_(layout),
      compressor_(libdeflate_alloc_compressor(deflate_level(layout)), libdeflate_free_compressor) {
    if (!compressor_) throw std::bad_alloc();
}

// 8-bit rows are not filtered: runs of background and the dither's short period suit deflate as
// they are.
void PngEncoder::compress(ByteView pixels, Bytes& data) {
    const auto width = static_cast<size_t>(layout_.size.width);
    const auto height = static_cast<size_t>(layout_.size.height);
    const bool deep = layout_.depth == 16;
    const size_t stride = 1 + width * (layout_.alpha ? 4 : 3) * (deep ? 2 : 1);
    lines_.resize(stride * height + 1);
    for (size_t y = 0; y < height; ++y) {
        const uint8_t* const row = &pixels[pixels.size() / height * y];
        uint8_t* const line = &lines_[stride * y + 1];
        line[-1] = deep ? 1 : 0;
        if (deep) {
            (layout_.alpha ? copy_deep<4> : copy_deep<3>)(row, width, line);
        } else if (layout_.alpha) {
            std::memcpy(line, row, 4 * width);
        } else {
            copy_rgb(row, width, line);
        }
    }
    // Only the part that is used is ever touched.
    const size_t bound = libdeflate_zlib_compress_bound(compressor_.get(), stride * height);
    if (!deflated_) deflated_ = std::make_unique_for_overwrite<uint8_t[]>(bound);
    append(data,
           {deflated_.get(), libdeflate_zlib_compress(compressor_.get(), lines_.data(),
                                                      stride * height, deflated_.get(), bound)});
}

ByteView PngEncoder::encode(ByteView pixels, Bytes& file) {
    data_.clear();
    compress(pixels, data_);
    file.clear();
    append_png_header(file, layout_);
    append_png_chunk(file, "IDAT", data_);
    append_png_chunk(file, "IEND", {});
    return file;
}

Failure save_png(const Image& image, bool alpha, const std::string& path) {
    Bytes file;
    return save_file(path, PngEncoder({image.size, alpha}).encode(image.bytes(), file));
}

}  // namespace starwheel
