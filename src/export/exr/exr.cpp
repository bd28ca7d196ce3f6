// OpenEXR stills and sequences.
#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>

#include "export/exr/module.h"
#include "export/format.h"
#include "export/sequence.h"
#include "platform/module.h"

namespace starwheel {
namespace {

Result<decltype(starwheel_encode_exr)*> exr_encoder() {
    return load_module_function<decltype(starwheel_encode_exr)>("starwheel-exr",
                                                                "starwheel_encode_exr");
}

Failure check_exr_encoder(const Clip& clip) {
    const auto encoder = exr_encoder();
    if (encoder) return std::nullopt;
    return Error{"the part that writes OpenEXR cannot be loaded: " + encoder.error().message,
                 "",
                 {clip.options.path},
                 ErrorCode::failed};
}

// A sequence's frame has "Starwheel LABEL, CHECKSUM" in its header. The checksum is that of the
// whole file with zeros in its own place.
constexpr std::string_view signature_start = "Starwheel ";
constexpr std::string_view blank_checksum = "00000000";
constexpr size_t most_header_bytes = 1024;

struct ExrSignature {
    std::string label;
    size_t checksum_at;
};

std::optional<ExrSignature> find_exr_signature(ByteView file) {
    const std::string_view header(reinterpret_cast<const char*>(file.data()),
                                  std::min(file.size(), most_header_bytes));
    const size_t start = header.find(signature_start);
    const size_t comma = header.find(", ", start);
    if (comma == std::string_view::npos || comma + 2 + blank_checksum.size() > header.size())
        return std::nullopt;
    const size_t label_at = start + signature_start.size();
    return ExrSignature{std::string(header.substr(label_at, comma - label_at)), comma + 2};
}

std::string exr_checksum(ByteView file, const ExrSignature& signature) {
    uint32_t sum = 0;
    for (const ByteView part : {file.first(signature.checksum_at), bytes_of(blank_checksum),
                                file.subspan(signature.checksum_at + blank_checksum.size())})
        sum = libdeflate_crc32(sum, part.data(), part.size());
    return fmt::format("{:08x}", sum);
}

std::string exr_label(const std::string& path) {
    const auto signature =
        find_exr_signature(bytes_of(read_start_of_file(path, most_header_bytes)));
    return signature ? signature->label : "";
}

bool is_exr_signed_and_unchanged(const std::string& path) {
    if (exr_label(path).empty()) return false;
    const std::string file = read_end_of_file(path);
    const auto signature = find_exr_signature(bytes_of(file));
    return signature && file.substr(signature->checksum_at, blank_checksum.size()) ==
                            exr_checksum(bytes_of(file), *signature);
}

WriterNeeds exr_needs(const Clip& /*clip*/) {
    return {.linear = true, .many_packers = true};
}

// Without a label, the file is not signed.
std::unique_ptr<Packer> exr_packer(const Clip& clip, const std::string& label) {
    const std::string software =
        label.empty() ? "Starwheel"
                      : fmt::format("{}{}, {}", signature_start, label, blank_checksum);
    return packer_from(
        [software, encode = *exr_encoder(), has_alpha = clip.options.transparent,
         is_signed = !label.empty()](const ExportFrame& drawn, Bytes& file) -> ByteView {
            encode(*drawn.linear, has_alpha, software, file);
            if (const auto signature = is_signed ? find_exr_signature(file) : std::nullopt)
                std::ranges::copy(exr_checksum(file, *signature), &file[signature->checksum_at]);
            return file;
        });
}

class ExrStillWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    [[nodiscard]] WriterNeeds needs() const override { return exr_needs(clip_); }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override { return exr_packer(clip_, ""); }
};

Failure check_exr_still(const Clip& clip) {
    if (clip.frames == 1) return check_exr_encoder(clip);
    return Error{fmt::format("an EXR holds one frame, not {}", clip.frames),
                 "choose it with --time, or name a sequence such as frame%04d.exr"};
}

constexpr SequenceCodec exr_codec{exr_needs, exr_packer, exr_label, is_exr_signed_and_unchanged};

constexpr Format exr_sequence_format{.name = "exr",
                                     .has_alpha = true,
                                     .has_16_bits = true,
                                     .check = check_exr_encoder,
                                     .open = open_sequence,
                                     .has_files_already = has_frames_already,
                                     .sequence_codec = &exr_codec};

}  // namespace

constexpr Format exr_format{.name = "exr",
                            .kind = Format::Kind::still,
                            .has_alpha = true,
                            .has_16_bits = true,
                            .check = check_exr_still,
                            .open = open_file<ExrStillWriter>,
                            .as_sequence = &exr_sequence_format};

}  // namespace starwheel
