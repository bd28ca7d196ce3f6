#include "export/gif/gif.h"

namespace starwheel {
namespace {

class GifWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    [[nodiscard]] WriterNeeds needs() const override { return clip_.gif_style->needs(); }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return clip_.gif_style->packer(clip_);
    }
};

Failure check_gif(const Clip& clip) {
    if (clip.options.premultiplied) {
        return Error{
            "a GIF's pixels are either clear or solid", "use --alpha", {"--premultiplied"}};
    }
    if (clip.ticks_of(0, gif_ticks_per_second) < UINT16_MAX) return std::nullopt;
    return Error{"a GIF shows a frame for at most 655 s", "take a smaller step", {"--step"}};
}

}  // namespace

constexpr Format gif_format = [] {
    Format format = gif_traits;
    format.check = check_gif;
    format.open = open_file<GifWriter>;
    return format;
}();

}  // namespace starwheel
