// libwebp codes each frame. The container is written here, so that no frame need be kept.
#include <fmt/format.h>
#include <webp/encode.h>

#include <cstring>
#include <stdexcept>

#include "export/format.h"

namespace starwheel {
namespace {

constexpr int64_t most_delay_ms = (1 << 24) - 1;

void append_chunk(Bytes& file, std::string_view type, ByteView data) {
    append(file, bytes_of(type));
    append_little_endian(file, data.size(), 4);
    append(file, data);
}

void append_size(Bytes& bytes, Size size) {
    append_little_endian(bytes, size.width - 1, 3);
    append_little_endian(bytes, size.height - 1, 3);
}

WebPConfig settings_for(const Clip& clip) {
    WebPConfig config;
    if (WebPConfigInit(&config) == 0) throw std::runtime_error("libwebp is of another version");
    // Hard pixels are both smaller and better without loss.
    if (clip.quality() == 100 || clip.has_hard_pixels()) {
        WebPConfigLosslessPreset(&config, 2);
        config.exact = 1;
        return config;
    }
    // The default is 94, below which dark gradients turn to blocks.
    const float shortfall = 1 - static_cast<float>(clip.quality()) / 100;
    config.quality = 100 - 96 * shortfall * shortfall;
    config.method = 2;
    return config;
}

// The chunks of a still that an animation's frame holds.
void append_picture(Bytes& bytes, const Image& image, bool transparent, const WebPConfig& config) {
    WebPPicture picture;
    WebPPictureInit(&picture);
    picture.use_argb = config.lossless;
    picture.width = image.size.width;
    picture.height = image.size.height;
    WebPMemoryWriter still;
    WebPMemoryWriterInit(&still);
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &still;
    const bool encoded = (transparent ? WebPPictureImportRGBA : WebPPictureImportRGBX)(
                             &picture, image.bytes().data(), 4 * image.size.width) != 0 &&
                         WebPEncode(&config, &picture) != 0;
    const int code = picture.error_code;
    if (encoded) {
        constexpr size_t riff_header = 12;
        constexpr size_t extended_header = 18;
        const bool extended = std::memcmp(still.mem + riff_header, "VP8X", 4) == 0;
        append(bytes, ByteView(still.mem, still.size)
                          .subspan(riff_header + (extended ? extended_header : 0)));
    }
    WebPMemoryWriterClear(&still);
    WebPPictureFree(&picture);
    if (!encoded) throw std::runtime_error(fmt::format("libwebp failed with code {}", code));
}

class WebpWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    // The file begins with its length, so a stream gets it only at the end.
    Failure start() override {
        if (output_->temporary_path().empty()) {
            auto scratch = Output::scratch(*output_);
            if (!scratch) return scratch.error();
            stream_ = std::exchange(output_, std::move(*scratch));
        }
        constexpr uint8_t animated = 0x02;
        constexpr uint8_t has_alpha = 0x10;
        const bool transparent = clip_.options.transparent;
        Bytes canvas{static_cast<uint8_t>(animated | (transparent ? has_alpha : 0)), 0, 0, 0};
        append_size(canvas, clip_.size());
        Bytes backdrop_and_plays{0, 0, 0, static_cast<uint8_t>(transparent ? 0 : 255)};
        append_little_endian(backdrop_and_plays, clip_.plays(), 2);
        Bytes header;
        append(header, bytes_of("RIFF    WEBP"));
        append_chunk(header, "VP8X", canvas);
        append_chunk(header, "ANIM", backdrop_and_plays);
        return output_->write(header, cancel_);
    }

    [[nodiscard]] WriterNeeds needs() const override { return {.many_packers = true}; }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return packer_from([&clip = clip_, config = settings_for(clip_), frame = Bytes()](
                               const ExportFrame& drawn, Bytes& buffer) mutable -> ByteView {
            constexpr uint8_t replaces = 0x02;
            frame.assign(6, 0);
            append_size(frame, drawn.image.size);
            append_little_endian(frame, std::min(clip.ticks_of(drawn.index, 1000), most_delay_ms),
                                 3);
            frame.push_back(replaces);
            append_picture(frame, drawn.image, clip.options.transparent, config);
            buffer.clear();
            append_chunk(buffer, "ANMF", frame);
            return buffer;
        });
    }

    Failure write(int64_t index, ByteView bytes) override {
        if (output_->size() + bytes.size() < UINT32_MAX) return FileWriter::write(index, bytes);
        return Error{fmt::format("a WebP holds at most 4 GB, which frame {} would pass", index),
                     "make it shorter or smaller",
                     {clip_.options.path},
                     ErrorCode::failed};
    }

    Result<Written> finish(const Progress& progress) override {
        Bytes length;
        append_little_endian(length, output_->size() - 8, 4);
        if (auto failure = output_->patch(4, length)) return *failure;
        if (stream_) {
            std::swap(stream_, output_);
            if (auto failure = output_->append(*stream_, cancel_)) return *failure;
        }
        return FileWriter::finish(progress);
    }

private:
    std::unique_ptr<Output> stream_;
};

}  // namespace

// Browsers stretch a delay of 10 ms or less to 100.
constexpr Format webp_format{.name = "webp",
                             .has_alpha = true,
                             .is_lossy = true,
                             .most_fps = 90,
                             .most = {WEBP_MAX_DIMENSION, WEBP_MAX_DIMENSION},
                             .open = open_file<WebpWriter>};

}  // namespace starwheel
