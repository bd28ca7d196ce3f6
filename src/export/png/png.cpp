// One PNG, or a numbered sequence.
#include <fmt/format.h>

#include <cctype>

#include "export/file_set.h"
#include "export/format.h"
#include "export/png/encoder.h"
#include "export/png/sequence_name.h"

namespace starwheel {
namespace {

Needs png_needs(const Clip& clip) {
    return {.deep = clip.options.depth == 16, .many_packers = true};
}

std::unique_ptr<Packer> png_packer(const Clip& clip) {
    return packer_from([encoder = PngEncoder(png_layout(clip)), deep = png_needs(clip).deep](
                           const Shot& shot, Bytes& file) mutable {
        return encoder.encode(deep ? shot.deep.bytes() : shot.image.bytes(), file);
    });
}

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

class SequenceWriter final : public FileSetWriter {
public:
    using FileSetWriter::FileSetWriter;

    [[nodiscard]] Needs needs() const override { return png_needs(clip_); }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override { return png_packer(clip_); }
    Failure write(int64_t index, ByteView bytes) override {
        return add_file(name_of(index), bytes);
    }
    Result<Written> finish(const Progress& /*progress*/) override {
        return commit(path_of(name_of(0)) +
                      (clip_.frames > 1 ? " to " + name_of(clip_.frames - 1) : ""));
    }

private:
    [[nodiscard]] std::string name_of(int64_t index) const {
        return name_.of(clip_.scene_frame(index));
    }

    SequenceName name_ = *SequenceName::find(clip_.options.path);
};

}  // namespace

std::optional<SequenceName> SequenceName::find(const std::string& path) {
    const std::string name = std::filesystem::path(path).filename();
    for (size_t at = name.rfind('%'); at != std::string::npos;
         at = at > 0 ? name.rfind('%', at - 1) : std::string::npos) {
        const size_t end = name.find_first_not_of("0123456789", at + 1);
        if (end == std::string::npos || name[end] != 'd' || end - at > 4) continue;
        const bool starts_a_word = std::isalpha(static_cast<unsigned char>(name[end + 1])) != 0;
        if (starts_a_word && name[at + 1] != '0') continue;
        return SequenceName{name.substr(0, at), std::stoi('0' + name.substr(at + 1, end - at - 1)),
                            name.substr(end + 1)};
    }
    return std::nullopt;
}

std::string SequenceName::of(int64_t frame) const {
    return fmt::format("{}{:0{}}{}", before, frame, digits, after);
}

constexpr Format png_format{.name = "png",
                            .kind = Format::Kind::still,
                            .has_alpha = true,
                            .has_16_bits = true,
                            .check = check_still,
                            .open = open_file<StillWriter>};
constexpr Format png_sequence_format{
    .name = "png", .has_alpha = true, .has_16_bits = true, .open = open_file_set<SequenceWriter>};

}  // namespace starwheel
