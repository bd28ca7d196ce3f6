#pragma once

#include <optional>
#include <span>
#include <string>

#include "export/writer.h"

namespace starwheel {

struct Encoding;
struct SequenceCodec;

// A kind of file, with one codec in it.
struct Format {
    enum class Kind {
        still,
        frames,
        video,
        encoded,  // Video that is drawn for one period, whatever its length.
    };

    std::string_view name;  // Also its extension.
    std::string_view codec = {};
    Kind kind = Kind::frames;
    bool has_alpha = false;
    bool has_16_bits = false;
    bool is_lossy = false;
    bool has_rate_control = false;
    bool has_draft = false;
    std::optional<Size> size = {};  // Its own defaults.
    std::optional<FrameRate> fps = {};
    int most_fps = 0;  // Beyond this, frames are dropped.

    // Its sides lie between these, and are multiples of the third.
    Size least = {1, 1};
    Size most = {max_side, max_side};
    Size multiple = {1, 1};

    // Refuses any other clip that it cannot hold.
    Failure (*check)(const Clip& clip) = nullptr;
    OpenWriter (*open)(const Clip& clip, const Cancel& cancel) = nullptr;
    // For a format of many files: whether any of them exists.
    bool (*has_files_already)(const Clip& clip) = nullptr;
    const Encoding* encoding = nullptr;
    // For a still: the format that a name such as frame%04d gives instead, which has the codec.
    const Format* as_sequence = nullptr;
    const SequenceCodec* sequence_codec = nullptr;

    [[nodiscard]] bool is_video() const { return kind == Kind::video || kind == Kind::encoded; }
    [[nodiscard]] std::string_view title() const { return codec.empty() ? name : codec; }
};

// The first with each name is that name's default.
std::span<const Format> video_formats();
extern const Format apng_format;
extern const Format exr_format;
extern const Format gif_format;
extern const Format indexed_format;
extern const Format png_format;
extern const Format rgba_format;
extern const Format sheet_format;
extern const Format webp_format;
extern const Format y4m_format;

// Those that --format and --codec can name.
std::vector<const Format*> named_formats();
// As --format or else the path's extension gives it, which must be one of `choices`.
Result<std::string> format_name(const std::string& path, const std::string& format,
                                std::span<const std::string_view> choices);
// By the name given, or else the path's extension.
Result<const Format*> choose_format(const ExportOptions& options);
Failure check_clip(const Clip& clip);
// Whether writing the clip could replace or remove a file.
bool replaces_files(const Clip& clip);

}  // namespace starwheel
