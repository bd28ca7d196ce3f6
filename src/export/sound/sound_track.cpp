#include "export/sound/sound_track.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "export/format.h"
#include "export/sound/decoded_sound.h"
#include "export/video/encoding.h"
#include "export/video/ffmpeg_process.h"

namespace starwheel {
namespace {

struct SoundCodec {
    std::string_view container;
    const char* encoder;
    double bitrate;  // For a lossless one, the most that it takes.
    bool is_lossy;
};

// Editors' and lossless containers get lossless sound.
constexpr SoundCodec sound_codecs[] = {{"mp4", "aac", 256e3, true},
                                       {"webm", "libopus", 160e3, true},
                                       {"mov", "pcm_s24le", 48 * sound_rate, false},
                                       {"mkv", "flac", 48 * sound_rate, false}};

const SoundCodec& sound_codec_of(const Clip& clip) {
    return *std::ranges::find(sound_codecs, clip.format->name, &SoundCodec::container);
}

Arguments sound_encoder_arguments(const Clip& clip, const Output& to) {
    const SoundCodec& codec = sound_codec_of(clip);
    Arguments arguments{"-xerror", "-y", "-f", "f32le",  "-ar",  std::to_string(sound_rate),
                        "-ac",     "2",  "-i", "pipe:0", "-c:a", codec.encoder};
    if (codec.is_lossy) add(arguments, {"-b:a", fmt::format("{:.0f}", sound_bitrate(clip))});
    // At these rates, the quick search of ffmpeg's AAC encoder loses nothing to its usual one.
    if (codec.container == "mp4" && sound_bitrate(clip) >= 128e3)
        add(arguments, {"-aac_coder", "fast"});
    add(arguments, {"-f", muxer_of(*clip.format), "file:" + to.temporary_path()});
    return arguments;
}

// Sends the encoder samples `first` to `end`.
Failure send_samples(const Clip& clip, const DecodedSound& sound, int64_t first, int64_t end,
                     Process& encoder, const Cancel& cancel, const Progress& progress) {
    // A video is whole frames. If the sound ends within its last one, it does not start again.
    const int64_t overhang = end % sound.length();
    const bool is_part = clip.options.frames || clip.options.time_s;
    const bool ends_early =
        !is_part && end > overhang &&
        static_cast<double>(overhang) <= sound_rate * clip.timing.fps.seconds(1);
    const int64_t silent_from = ends_early ? end - overhang : end;
    std::vector<StereoSample> block;
    for (int64_t at = first; at < end; at += std::ssize(block)) {
        block.assign(static_cast<size_t>(std::min<int64_t>(end - at, sound_rate)), {});
        const auto heard =
            static_cast<size_t>(std::clamp<int64_t>(silent_from - at, 0, std::ssize(block)));
        sound.read(at, std::span(block).first(heard));
        if (auto failure = encoder.write({reinterpret_cast<const uint8_t*>(block.data()),
                                          block.size() * sizeof(StereoSample)},
                                         cancel))
            return failure;
        if (progress)
            progress(
                std::llround(static_cast<double>(at - first) / static_cast<double>(end - first) *
                             static_cast<double>(clip.frames - 1)),
                clip.frames);
    }
    return encoder.finish(cancel);
}

}  // namespace

bool has_sound_track(const Clip& clip) {
    return clip.format->kind == Format::Kind::encoded && !clip.scene.sound_path.empty();
}

// A scene that plays once has a length of its own.
std::optional<double> duration_from_sound(const Scene& scene, const Format& format,
                                          const ExportOptions& options) {
    if (format.kind != Format::Kind::encoded || scene.sound_path.empty() || options.frames ||
        options.time_s)
        return std::nullopt;
    const Timing timing = timing_of(scene);
    if (timing.plays_once()) return std::nullopt;
    return timing.fps.seconds(std::max<int64_t>(
        std::llround(std::ceil(scene.sound->length_s() * timing.fps.per_second() - 0.01)), 1));
}

double sound_bitrate(const Clip& clip) {
    if (!has_sound_track(clip)) return 0;
    const double usual = sound_codec_of(clip).bitrate;
    return clip.options.max_bitrate ? std::min(*clip.options.max_bitrate / 4, usual) : usual;
}

Result<std::unique_ptr<Output>> encode_sound_track(const Clip& clip, const Output& output,
                                                   const Cancel& cancel, const Progress& progress) {
    auto track = Output::scratch(output);
    if (!track) return track;
    if (auto failure = check_room((*track)->temporary_path(),
                                  2 * sound_bitrate(clip) / 8 * clip.seconds(), output.name()))
        return *failure;
    // Both ends are counted from the scene's start, so that parts join to the sample.
    const FrameRate fps = clip.timing.fps;
    const double start_s = clip.options.time_s.value_or(fps.seconds(clip.range.first));
    const int64_t first = std::llround(sound_rate * start_s);
    const int64_t end = std::llround(
        sound_rate * (clip.options.time_s ? start_s + clip.seconds()
                                          : fps.seconds(clip.range.first + clip.range.count)));
    const auto sound = DecodedSound::open(
        {clip.scene.sound_path, clip.scene.sound->length_s(),
         std::filesystem::path((*track)->temporary_path()).parent_path() / ".", end});
    if (!sound) return sound.error();
    if (auto failure = (*sound)->finish(cancel)) return *failure;

    const auto encoder = start_ffmpeg({sound_encoder_arguments(clip, **track)});
    if (!encoder) return encoder.error();
    const Failure failure = send_samples(clip, **sound, first, end, **encoder, cancel, progress);
    if (!failure) return track;
    const char* const name = sound_codec_of(clip).encoder;
    if (cancel || !ffmpeg_lacks_encoder(name, cancel)) return *failure;
    return Error{fmt::format("this ffmpeg has no {} encoder, which sound in {} needs", name,
                             clip.format->name),
                 "install an ffmpeg that has it, or choose another format"};
}

}  // namespace starwheel
