#include <fmt/format.h>
#include <libdeflate.h>

#include <cstring>

#include "export/direct_writer.h"

namespace starwheel {
namespace {

using Bytes = std::vector<uint8_t>;

void append_big_endian(Bytes& bytes, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        bytes.push_back(static_cast<uint8_t>(value >> shift));
}

void append_chunk(Bytes& file, std::string_view type, const Bytes& data) {
    append_big_endian(file, static_cast<uint32_t>(data.size()));
    const size_t start = file.size();
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), data.begin(), data.end());
    append_big_endian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

// Rows are not filtered: runs of background and the dither's short period suit deflate as they are.
template <size_t channels>
Bytes scanlines(const Image& image) {
    Bytes lines(image.size.area() * channels + static_cast<size_t>(image.size.height));
    uint8_t* out = lines.data();
    for (int y = 0; y < image.size.height; ++y) {
        ++out;
        for (const Rgba& pixel : std::span(image.row(y), image.row(y + 1))) {
            std::memcpy(out, &pixel, channels);
            out += channels;
        }
    }
    return lines;
}

Bytes deflated(const Bytes& bytes) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(4), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
    packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                           packed.data(), packed.size()));
    return packed;
}

class PngWriter final : public DirectWriter {
public:
    PngWriter(bool transparent, Output& output, const Cancel& cancel)
        : DirectWriter(output, cancel), transparent_(transparent) {}

    std::span<const uint8_t> pack(const Shot& shot, Bytes& file) const override {
        constexpr uint8_t bit_depth = 8;
        constexpr uint8_t perceptual_intent = 0;
        const uint8_t color_type = transparent_ ? 6 : 2;
        Bytes header;
        append_big_endian(header, static_cast<uint32_t>(shot.image.size.width));
        append_big_endian(header, static_cast<uint32_t>(shot.image.size.height));
        header.insert(header.end(), {bit_depth, color_type, 0, 0, 0});

        file = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
        append_chunk(file, "IHDR", header);
        append_chunk(file, "sRGB", {perceptual_intent});
        append_chunk(file, "IDAT",
                     deflated(transparent_ ? scanlines<4>(shot.image) : scanlines<3>(shot.image)));
        append_chunk(file, "IEND", {});
        return file;
    }

private:
    bool transparent_;
};

Failure check_png(const Clip& clip) {
    if (clip.frames == 1) return std::nullopt;
    return Error{fmt::format("a PNG holds one frame, not {}", clip.frames),
                 "choose it with --time, or with --frames N:N+1"};
}

Result<std::unique_ptr<Writer>> open_png(const Clip& clip, Output& output, const Cancel& cancel) {
    return std::unique_ptr<Writer>(std::make_unique<PngWriter>(clip.transparent, output, cancel));
}

}  // namespace

constexpr Format png_format{
    .name = "png", .has_alpha = true, .is_still = true, .check = check_png, .open = open_png};

}  // namespace starwheel
