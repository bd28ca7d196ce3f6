#include "assets/sound_file.h"

#include <fmt/format.h>

#include <array>

#include "audio/recording.h"
#include "base/text.h"
#include "platform/file_system.h"
#include "platform/pipe_reader.h"

namespace starwheel {
namespace {

// ffmpeg takes a playlist with no end mark for a live stream, and waits for more of it.
bool is_playlist(const std::string& path) {
    constexpr std::string_view signature = "#EXTM3U";
    std::string start(signature.size(), '\0');
    const InputFile file = open_to_read(path);
    return file && std::fread(start.data(), start.size(), 1, file.get()) == 1 && start == signature;
}

// Why ffmpeg should not be started on this path, or "". A pipe could not be read a second time,
// for the sound track.
std::string fault_of_sound_path(const std::string& path) {
    const FileStatus file = status_of(path);
    if (file.error) return file.error.message();
    if (file.kind != FileStatus::Kind::regular) return "it is not a file";
    if (is_playlist(path)) return "it is a playlist, and not the song itself";
    return file.size == 0 ? "the file is empty" : "";
}

// ffmpeg's last words, without the names of its own parts or of the file.
std::string decoding_fault(std::string_view messages) {
    if (messages.find("matches no streams") != std::string_view::npos)
        return "it has no sound track";
    if (messages.find("Rematrix is needed") != std::string_view::npos)
        return "its channels have no known layout, so it must be mixed to stereo first";
    std::string_view line = trimmed(messages);
    line.remove_prefix(line.rfind('\n') + 1);
    for (const std::string_view end_of_name : {"] ", ": "}) {
        if (const size_t at = line.rfind(end_of_name); at != std::string_view::npos)
            line.remove_prefix(at + end_of_name.size());
    }
    return line.empty() ? "it is damaged, or is not a sound file"
                        : fmt::format("it is damaged, or is not a sound file (ffmpeg: {})", line);
}

// Seeks to just past the limit, which is far quicker than decoding up to it.
bool lasts_too_long(const std::string& path) {
    std::vector<std::string> arguments = ffmpeg_sound_input(path);
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "quiet", "-ss",
                                         std::to_string(3600 * max_recording_hours + 1)});
    arguments.insert(arguments.end(), {"-map", "0:a:0", "-frames:a", "1", "-f", "u8", "-"});
    std::array<uint8_t, 1> sample{};
    bool has_sample = false;
    const auto exit = read_program_output(std::move(arguments), sample, [&](size_t /*bytes*/) {
        has_sample = true;
        return Failure{};
    });
    return exit && has_sample;
}

// `filter` is ffmpeg's, and comes before the channels are mixed into one.
Result<std::shared_ptr<const Sound>> analyse_sound_file(const std::string& path,
                                                        const char* filter) {
    const auto refusal = [&](const std::string& cause, const std::string& hint = "") {
        return Error{fmt::format("cannot read the sound {}: {}", in_quotes(path), cause), hint};
    };
    if (const std::string fault = fault_of_sound_path(path); !fault.empty()) return refusal(fault);

    std::vector<std::string> arguments = ffmpeg_sound_input(path);
    arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error"});
    arguments.insert(arguments.end(), {"-map", "0:a:0", "-af", filter, "-ac", "1", "-ar", "48000",
                                       "-f", "f32le", "-flush_packets", "0", "-"});
    RecordingAnalyser analyser({48000, 1});
    std::vector<float> samples(16384);
    Failure too_long;
    // A song is over within this many blocks, of a third of a second, and needs no second ffmpeg.
    int blocks_until_seek = 1200;
    const auto exit = read_program_output(
        std::move(arguments),
        {reinterpret_cast<uint8_t*>(samples.data()), samples.size() * sizeof(float)},
        [&](size_t bytes) {
            if (--blocks_until_seek == 0 && lasts_too_long(path))
                return too_long = recording_too_long();
            return too_long = analyser.push(std::span(samples).first(bytes / sizeof(float)));
        });
    if (!exit)
        return refusal(exit.error().message, too_long ? "" : "install ffmpeg, which decodes sound");
    // ffmpeg skips a damaged part, as players do, and the rest of the file is used.
    auto recording = analyser.finish();
    if (!exit->succeeded || (!recording && !exit->messages.empty()))
        return refusal(decoding_fault(exit->messages));
    if (!recording) return refusal(recording.error().message);
    return std::shared_ptr<const Sound>(std::move(*recording));
}

}  // namespace

std::vector<std::string> ffmpeg_sound_input(const std::string& path) {
    return {"-protocol_whitelist", "file", "-i", "file:" + path};
}

Result<std::shared_ptr<const Sound>> read_sound(const std::string& path) {
    auto mixed = analyse_sound_file(path, "anull");
    if (!mixed || !(*mixed)->is_silent()) return mixed;
    // Two channels cancel if one is inverted, though each can be heard.
    return analyse_sound_file(path, "pan=mono|c0=c0");
}

}  // namespace starwheel
