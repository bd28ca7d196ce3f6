// One PNG.
#include <fmt/format.h>

#include "export/format.h"
#include "export/png/encoder.h"

namespace starwheel {
namespace {

class StillWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    [[nodiscard]] Needs needs() const override { return png_needs(clip_); }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override { return png_packer(clip_); }
};

Failure check_still(const Clip& clip) {
    if (clip.frames == 1) return std::nullopt;
    return Error{fmt::format("a PNG holds one frame, not {}", clip.frames),
                 "choose it with --time, or name a sequence such as frame%04d.png, or an .apng"};
}

}  // namespace

Needs png_needs(const Clip& clip) {
    return {.deep = clip.options.depth == 16, .many_packers = true};
}

std::unique_ptr<Packer> png_packer(const Clip& clip) {
    return packer_from([encoder = PngEncoder(png_layout(clip)), deep = png_needs(clip).deep](
                           const Shot& shot, Bytes& file) mutable {
        return encoder.encode(deep ? shot.deep.bytes() : shot.image.bytes(), file);
    });
}

constexpr Format png_format{.name = "png",
                            .kind = Format::Kind::still,
                            .has_alpha = true,
                            .has_16_bits = true,
                            .check = check_still,
                            .open = open_file<StillWriter>};

}  // namespace starwheel
