#include "export/png/encoder.h"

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

void subtract_left(const uint8_t* plain, size_t bytes, size_t pixel_bytes, uint8_t* line) {
    std::memcpy(line, plain, pixel_bytes);
    for (size_t i = pixel_bytes; i < bytes; ++i)
        line[i] = static_cast<uint8_t>(plain[i] - plain[i - pixel_bytes]);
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
    append_big_endian(file, crc32_of(ByteView(file).subspan(start)), 4);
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
    : layout_(layout), thorough_(make_deflater(deflate_level(layout))), quick_(make_deflater(1)) {}

ByteView PngEncoder::deflate(ByteView rows, Filter filter, Deflater& deflater) {
    const auto width = static_cast<size_t>(layout_.size.width);
    const size_t channels = layout_.alpha ? 4 : 3;
    const size_t level_bytes = layout_.depth == 16 ? 2 : 1;
    const size_t row_bytes = 4 * width * level_bytes;
    const size_t stride = 1 + width * channels * level_bytes;
    const size_t all = stride * static_cast<size_t>(layout_.size.height);
    // After the lines comes one to work in.
    lines_.resize(all + stride);
    uint8_t* line = lines_.data();
    for (const uint8_t* row = rows.data(); row < rows.data() + rows.size();
         row += row_bytes, line += stride) {
        *line = static_cast<uint8_t>(filter);
        if (level_bytes == 2) {
            (layout_.alpha ? copy_deep<4> : copy_deep<3>)(row, width, line + 1);
            continue;
        }
        uint8_t* const plain = filter == Filter::none ? line + 1 : &lines_[all];
        if (layout_.alpha) {
            std::memcpy(plain, row, row_bytes);
        } else {
            copy_rgb(row, width, plain);
        }
        if (filter == Filter::left) subtract_left(plain, stride - 1, channels, line + 1);
    }
    return deflater.compress({lines_.data(), static_cast<size_t>(line - lines_.data())});
}

// Runs of background and a palette's few colours suit deflate unfiltered. A sky of stars in haze
// has so few repeats that the quickest search does as well, which a strip of the picture shows.
bool PngEncoder::is_noisy(ByteView pixels) {
    constexpr size_t strip_rows = 24;
    const auto height = static_cast<size_t>(layout_.size.height);
    if (layout_.hard_pixels || height < 10 * strip_rows) return false;
    const size_t row_bytes = pixels.size() / height;
    const ByteView strip = pixels.subspan(height / 3 * row_bytes, strip_rows * row_bytes);
    const size_t quick = deflate(strip, Filter::left, *quick_).size();
    return 20 * quick < 21 * deflate(strip, Filter::none, *thorough_).size();
}

void PngEncoder::compress(ByteView pixels, Bytes& data) {
    const bool deep = layout_.depth == 16;
    append(data, !deep && is_noisy(pixels)
                     ? deflate(pixels, Filter::left, *quick_)
                     : deflate(pixels, deep ? Filter::left : Filter::none, *thorough_));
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

}  // namespace starwheel
