// The formats that are pixels and little else.
#include <fmt/format.h>

#include "export/format.h"
#include "raster/yuv.h"

namespace starwheel {
namespace {

class RgbaWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    [[nodiscard]] WriterNeeds needs() const override { return {.deep = clip_.options.depth == 16}; }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return packer_from([deep = needs().deep](const ExportFrame& drawn, Bytes& /*buffer*/) {
            return deep ? drawn.deep.bytes() : drawn.image.bytes();
        });
    }
};

class IndexedWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return packer_from(
            [](const ExportFrame& drawn, Bytes& /*buffer*/) { return drawn.indices; });
    }
};

Failure check_indexed(const Clip& clip) {
    if (!clip.timing.has_native_size())
        return Error{"only the classics have palette indices", "use rgba", {"--format indexed"}};
    if (clip.timing.size == clip.timing.native_size()) return std::nullopt;
    return Error{fmt::format("indices are written at the classic's own size, {}",
                             to_string(clip.timing.native_size())),
                 "leave out the size",
                 {"--format indexed"}};
}

class Y4mWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    Failure start() override {
        const std::string header = fmt::format(
            "YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", clip_.size().width,
            clip_.size().height, clip_.fps().numerator, clip_.fps().denominator);
        return output_->write(bytes_of(header), cancel_);
    }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return packer_from([](const ExportFrame& drawn, Bytes& buffer) -> ByteView {
            constexpr std::string_view marker = "FRAME\n";
            buffer.resize(marker.size() + yuv420_bytes(drawn.image.size));
            std::copy(marker.begin(), marker.end(), buffer.begin());
            to_yuv420(drawn.image, std::span(buffer).subspan(marker.size()));
            return buffer;
        });
    }
};

}  // namespace

constexpr Format rgba_format{
    .name = "rgba", .has_alpha = true, .has_16_bits = true, .open = open_file<RgbaWriter>};
constexpr Format indexed_format{
    .name = "indexed", .check = check_indexed, .open = open_file<IndexedWriter>};
constexpr Format y4m_format{
    .name = "y4m", .kind = Format::Kind::video, .open = open_file<Y4mWriter>};

}  // namespace starwheel
