#include "export/sequence.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <cctype>

#include "base/text.h"
#include "export/file_set.h"
#include "export/format.h"
#include "export/sequence_name.h"

namespace starwheel {
namespace {

uint32_t checksum(uint32_t start, std::string_view text) {
    return libdeflate_crc32(start, text.data(), text.size());
}

// Whole-line comments, the order of a table's keys and `allow_flashing` change no picture, so they
// do not change this.
uint32_t checksum_of_scene(std::string_view source) {
    uint32_t sum = 0;
    uint32_t table = 0;
    uint32_t entry = 0;
    for (const std::string_view whole_line : split(source, '\n')) {
        const std::string_view line = trimmed(whole_line);
        if (line.empty() || line.starts_with('#') || line.starts_with("allow_flashing")) continue;
        if (line.starts_with("[[")) ++table;
        const bool starts_entry = line.find('=') != std::string_view::npos && line.front() != '{';
        entry = checksum(starts_entry ? table : entry, line);
        sum += entry;
    }
    return sum;
}

// The same for all parts of one sequence, wherever they are rendered.
std::string sequence_label(const Clip& clip) {
    const ExportOptions& options = clip.options;
    uint32_t sum = checksum(checksum_of_scene(clip.scene.source),
                            fmt::format("{} {} {} {} {} {} {} {} {}", to_string(clip.timing.size),
                                        to_string(clip.size()), clip.part.left, clip.part.top,
                                        to_string(clip.timing.fps), options.step, options.depth,
                                        options.transparent, options.premultiplied));
    for (const std::string& input : options.inputs) {
        if (input != clip.scene.origin) sum = checksum(sum, read_end_of_file(input));
    }
    return fmt::format("sequence {:08x}", sum);
}

class SequenceWriter final : public FileSetWriter {
public:
    using FileSetWriter::FileSetWriter;

    [[nodiscard]] WriterNeeds needs() const override { return codec_.needs(clip_); }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return codec_.packer(clip_, label_);
    }
    Failure write(int64_t index, ByteView bytes) override {
        return add_file(name_.of(first_ + index), bytes);
    }
    Result<Written> finish(const Progress& /*progress*/) override {
        return commit(path_of(name_.of(first_)) +
                      (clip_.frames > 1 ? " to " + name_.of(first_ + clip_.frames - 1) : ""));
    }

private:
    [[nodiscard]] Result<std::vector<std::string>> find_leftovers() const override {
        const bool is_part = clip_.options.frames || clip_.options.time_s;
        std::vector<std::string> leftovers;
        for (const std::string& name : names_beside(clip_.options.path)) {
            const auto number = name_.number_in(name);
            if (!number || (*number >= first_ && *number - first_ < clip_.frames)) continue;
            const std::string path = path_of(name);
            if (is_part && codec_.label_of(path) == label_) continue;
            constexpr const char* hint = "move the old files away, or choose another name";
            if (!codec_.is_signed_and_unchanged(path))
                return Error{"this file would be read as one of the new frames", hint, {path}};
            // A later part is meant to join what is there, so a difference is likely a mistake.
            if (first_ > 0)
                return Error{"this frame is of another scene or other settings", hint, {path}};
            leftovers.push_back(path);
        }
        return leftovers;
    }

    const SequenceCodec& codec_ = *clip_.format->sequence_codec;
    SequenceName name_ = *SequenceName::find(clip_.options.path);
    std::string label_ = sequence_label(clip_);
    // Numbers are consecutive whatever the step, since readers stop at a gap.
    int64_t first_ = (clip_.range.first + clip_.options.step - 1) / clip_.options.step;
};

}  // namespace

OpenWriter open_sequence(const Clip& clip, const Cancel& cancel) {
    return open_file_set<SequenceWriter>(clip, cancel);
}

bool has_frames_already(const Clip& clip) {
    const SequenceName sequence = *SequenceName::find(clip.options.path);
    return std::ranges::any_of(names_beside(clip.options.path), [&](const std::string& name) {
        return sequence.number_in(name).has_value();
    });
}

std::optional<SequenceName> SequenceName::find(const std::string& path) {
    constexpr int most_digits = 20;
    const std::string name = std::filesystem::path(path).filename().string();
    for (size_t at = name.rfind('%'); at != std::string::npos;
         at = at > 0 ? name.rfind('%', at - 1) : std::string::npos) {
        const size_t end = name.find_first_not_of("0123456789", at + 1);
        if (end == std::string::npos || name[end] != 'd') continue;
        const std::string width = name.substr(at + 1, end - at - 1);
        const auto digits = parse_whole('0' + width, 0, most_digits);
        // Without the 0, it may be an escape from a URL, as in Star%203d, or start a word.
        const bool starts_a_word = std::isalpha(static_cast<unsigned char>(name[end + 1])) != 0;
        if (!digits || (!width.starts_with('0') && (width.size() > 1 || starts_a_word))) continue;
        return SequenceName{name.substr(0, at), static_cast<int>(*digits), name.substr(end + 1)};
    }
    return std::nullopt;
}

std::string SequenceName::of(int64_t number) const {
    return fmt::format("{}{:0{}}{}", before, number, digits, after);
}

std::optional<int64_t> SequenceName::number_in(std::string_view name) const {
    const size_t fixed = before.size() + after.size();
    if (name.size() <= fixed) return std::nullopt;
    const auto number =
        parse_whole(name.substr(before.size(), name.size() - fixed), 0, int64_t{1} << 52);
    return number && of(*number) == name ? number : std::nullopt;
}

}  // namespace starwheel
