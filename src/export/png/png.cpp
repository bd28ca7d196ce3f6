// PNG stills and sequences.
#include <fmt/format.h>

#include "export/format.h"
#include "export/png/encoder.h"
#include "export/png/signature.h"
#include "export/sequence.h"

namespace starwheel {
namespace {

class StillWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    [[nodiscard]] WriterNeeds needs() const override { return png_needs(clip_); }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override { return png_packer(clip_); }
};

Failure check_still(const Clip& clip) {
    if (clip.frames == 1) return std::nullopt;
    return Error{fmt::format("a PNG holds one frame, not {}", clip.frames),
                 "choose it with --time, or name a sequence such as frame%04d.png, or an .apng"};
}

std::unique_ptr<Packer> signed_png_packer(const Clip& clip, const std::string& label) {
    return packer_from(
        [label, png = png_packer(clip)](const ExportFrame& drawn, Bytes& file) -> ByteView {
            png->pack(drawn, file);
            sign_png(file, label);
            return file;
        });
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): the lambda owns it.

constexpr SequenceCodec png_codec{png_needs, signed_png_packer, png_label, is_signed_and_unchanged};

constexpr Format png_sequence_format{.name = "png",
                                     .has_alpha = true,
                                     .has_16_bits = true,
                                     .open = open_sequence,
                                     .has_files_already = has_frames_already,
                                     .sequence_codec = &png_codec};

}  // namespace

WriterNeeds png_needs(const Clip& clip) {
    return {.deep = clip.options.depth == 16, .many_packers = true};
}

std::unique_ptr<Packer> png_packer(const Clip& clip) {
    return packer_from([encoder = PngEncoder(png_layout(clip)), deep = png_needs(clip).deep](
                           const ExportFrame& drawn, Bytes& file) mutable {
        return encoder.encode(deep ? drawn.deep.bytes() : drawn.image.bytes(), file);
    });
}

Failure save_png(const Image& image, bool alpha, const std::string& path) {
    Bytes file;
    return save_file(path, PngEncoder({image.size, alpha}).encode(image.bytes(), file));
}

constexpr Format png_format{.name = "png",
                            .kind = Format::Kind::still,
                            .has_alpha = true,
                            .has_16_bits = true,
                            .check = check_still,
                            .open = open_file<StillWriter>,
                            .as_sequence = &png_sequence_format};

}  // namespace starwheel
