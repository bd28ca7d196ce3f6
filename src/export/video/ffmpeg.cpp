// Video through ffmpeg. A clip that repeats is encoded for one period, whose packets are copied.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "export/format.h"
#include "export/sound/sound_track.h"
#include "export/video/bitrate.h"
#include "export/video/encoding.h"
#include "export/video/ffmpeg_process.h"
#include "raster/yuv.h"

namespace starwheel {
namespace {

bool is_rgb(VideoPixels format) {
    return format == VideoPixels::rgba || format == VideoPixels::rgba_16;
}

std::string name_of(VideoPixels format, bool alpha) {
    if (is_rgb(format)) return format == VideoPixels::rgba ? "rgba" : "rgba64";
    constexpr const char* layouts[] = {"420p", "420p10", "422p10", "444p10"};
    return fmt::format("yuv{}{}", alpha ? "a" : "", layouts[static_cast<size_t>(format)]);
}

std::unique_ptr<Packer> packer_for(VideoPixels format, bool alpha) {
    return packer_from([=, planes = std::vector<uint16_t>()](const ExportFrame& drawn,
                                                             Bytes& buffer) mutable -> ByteView {
        if (is_rgb(format))
            return format == VideoPixels::rgba ? drawn.image.bytes() : drawn.deep.bytes();
        if (format == VideoPixels::yuv420) {
            const size_t color_bytes = yuv420_bytes(drawn.image.size);
            buffer.resize(color_bytes + (alpha ? drawn.image.size.area() : 0));
            to_yuv420(drawn.image, buffer);
            if (alpha)
                std::ranges::transform(drawn.image.pixels, &buffer[color_bytes], &Rgba::alpha);
            return buffer;
        }
        const Chroma chroma = format == VideoPixels::yuv420_10   ? Chroma::quarter
                              : format == VideoPixels::yuv422_10 ? Chroma::half
                                                                 : Chroma::full;
        to_deep_yuv(drawn.deep, chroma, alpha, planes);
        return {reinterpret_cast<const uint8_t*>(planes.data()), 2 * planes.size()};
    });
}

class VideoWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    Failure start() override {
        if (period_ < clip_.frames) {
            auto scratch = Output::scratch(*output_);
            if (!scratch) return scratch.error();
            loop_ = std::move(*scratch);
        }
        return encodes_with_sound() ? std::nullopt : start_encoder();
    }

    Failure prepare(const Progress& progress) override {
        if (!has_sound_track(clip_)) return std::nullopt;
        auto sound = encode_sound_track(clip_, *output_, cancel_, progress);
        if (!sound) return sound.error();
        sound_ = std::move(*sound);
        return encodes_with_sound() ? start_encoder() : std::nullopt;
    }

    [[nodiscard]] WriterNeeds needs() const override {
        return {.deep = format_ != VideoPixels::yuv420 && format_ != VideoPixels::rgba};
    }
    [[nodiscard]] std::unique_ptr<Packer> packer() const override {
        return packer_for(format_, clip_.options.transparent);
    }
    Failure write(int64_t /*index*/, ByteView bytes) override {
        const Failure failure = ffmpeg_->write(bytes, cancel_);
        return failure ? explained(*failure) : failure;
    }

    Result<Written> finish(const Progress& progress) override {
        if (auto failure = ffmpeg_->finish(cancel_)) return explained(*failure);
        const uint64_t sound_bytes =
            encodes_with_sound() ? std::min(sound_->size(), encoded().size()) : 0;
        if (auto failure = check_bitrate(clip_, encoded().size() - sound_bytes, period_))
            return *failure;
        if (auto failure = loop_ ? repeat(progress) : std::nullopt) return *failure;
        if (!output_->temporary_path().empty() && output_->size() == 0)
            return ffmpeg_->failure("wrote nothing");
        return FileWriter::finish(progress);
    }

private:
    // Where the encoder writes.
    [[nodiscard]] const Output& encoded() const { return loop_ ? *loop_ : *output_; }

    // Otherwise any sound is added when the loop is repeated.
    [[nodiscard]] bool encodes_with_sound() const { return has_sound_track(clip_) && !loop_; }
    // They follow the video's input.
    [[nodiscard]] Arguments sound_arguments() const {
        return {"-i",  "file:" + sound_->temporary_path(), "-map", "0:v", "-map", "1:a", "-c:a",
                "copy"};
    }

    Failure start_encoder() {
        Arguments arguments{"-f",
                            "rawvideo",
                            "-pixel_format",
                            name_of(format_, clip_.options.transparent),
                            "-video_size",
                            to_string(clip_.size()),
                            "-framerate",
                            to_string(clip_.fps())};
        // Older versions take the chroma's place from the output's option, newer from the input's.
        Arguments chroma_location;
        if (format_ == VideoPixels::yuv420 || format_ == VideoPixels::yuv420_10)
            chroma_location = {"-chroma_sample_location",
                               format_ == VideoPixels::yuv420 ? "center" : "left"};
        add(arguments, chroma_location);
        add(arguments, {"-i", "pipe:0"});
        if (encodes_with_sound()) add(arguments, sound_arguments());
        // Unlike the output options, this filter tags the same way on every version.
        add(arguments, {"-vf",
                        is_rgb(format_) ? "setparams=range=pc:color_primaries=bt709:color_trc="
                                          "iec61966-2-1:colorspace=gbr,setsar=1"
                                        : "setparams=range=tv:color_primaries=bt709:color_trc="
                                          "bt709:colorspace=bt709,setsar=1",
                        "-c:v", encoding_.encoder});
        add(arguments, chroma_location);
        add(arguments, encoding_.arguments(clip_, cancel_));
        return run_ffmpeg(arguments, encoded(), loop_ ? 0 : period_, 0);
    }

    // Asking ffmpeg what it has takes as long as starting it, so that waits for a failure.
    [[nodiscard]] Error explained(const Error& failure) const {
        if (cancel_ || encoded().size() > 0) return failure;
        if (ffmpeg_lacks_encoder(encoding_.encoder, cancel_)) {
            return {fmt::format("this ffmpeg has no {} encoder, which {} needs", encoding_.encoder,
                                clip_.format->codec),
                    "install an ffmpeg that has it, or choose another codec or format"};
        }
        if (failure.message.find("'svtav1-params'") != std::string::npos) {
            return {"this ffmpeg's libsvtav1 encoder is too old for av1",
                    "install ffmpeg 5.1 or later, or choose another codec"};
        }
        return failure;
    }

    [[nodiscard]] bool is_quicktime() const {
        return clip_.format->name == "mp4" || clip_.format->name == "mov";
    }

    // `frames` is 0 for a file that only ffmpeg will read, and `bytes` is 0 unless it is known.
    Failure run_ffmpeg(const Arguments& work, const Output& to, int64_t frames, double bytes) {
        Arguments arguments{"-xerror", "-y"};
        add(arguments, work);
        const bool seekable = !to.temporary_path().empty();
        if (clip_.format->codec == "hevc")
            add(arguments, {"-tag:v", "hvc1"});  // Apple plays no other.
        if (is_quicktime() && !seekable) {
            // A stream cannot go back to put the index in front, so it is written in fragments.
            // Only a delayed header can say where the sound begins.
            add(arguments, {"-movflags",
                            sound_ && frames > 0 ? "+frag_keyframe+empty_moov+delay_moov"
                                                 : "+frag_keyframe+empty_moov",
                            "-min_frag_duration", "500000"});
        } else if (is_quicktime() && bytes > 0) {
            // Leaving room for the index saves moving the whole file. It lists each frame's size,
            // each keyframe, and a chunk for every half a megabyte or more.
            const double chunks = std::min(bytes / 5e5, static_cast<double>(frames));
            // With sound, each of its 47 packets a second may start a chunk of both tracks.
            const double sound_index = sound_ ? 4096 + 47 * 44 * clip_.seconds() : 0;
            add(arguments, {"-moov_size", std::to_string(16384 + 9 * frames +
                                                         std::llround(20 * chunks + sound_index))});
        } else if (is_quicktime() && frames > 0) {
            add(arguments, {"-movflags", "+faststart"});
        }
        add(arguments,
            {"-f", muxer_of(*clip_.format), seekable ? "file:" + to.temporary_path() : "pipe:1"});
        auto child =
            start_ffmpeg({std::move(arguments), &to.file(), loop_ ? &loop_->file() : nullptr});
        if (!child) {
            return Error{
                child.error().message,
                fmt::format("{} needs ffmpeg installed and on PATH; gif, apng, webp and png do not",
                            clip_.format->name)};
        }
        ffmpeg_ = std::move(*child);
        return std::nullopt;
    }

    // Matroska counts whole milliseconds, whose error would add up, so each repeat is given its
    // length. The file is attached, since a list cannot quote a path with a line feed.
    [[nodiscard]] std::string playlist() const {
        const auto microseconds = [&](int64_t frame) {
            return std::llround(1e6 * clip_.fps().seconds(frame));
        };
        const std::string file =
            replace_all(Process::attached_path(loop_->temporary_path()), "'", R"('\'')");
        std::string list;
        for (int64_t frame = 0; frame < clip_.frames; frame += period_) {
            list += fmt::format("file 'file:{}'\nduration {}us\n", file,
                                microseconds(frame + period_) - microseconds(frame));
        }
        return list;
    }

    Failure repeat(const Progress& progress) {
        const double frame_bytes = static_cast<double>(std::max<uint64_t>(loop_->size(), 1)) /
                                   static_cast<double>(period_);
        const double bytes = frame_bytes * static_cast<double>(clip_.frames) +
                             static_cast<double>(sound_ ? sound_->size() : 0);
        if (auto failure =
                starwheel::check_room(output_->temporary_path(), 1.01 * bytes, output_->name()))
            return failure;
        Arguments arguments =
            is_quicktime()
                ? Arguments{"-stream_loop", "-1", "-i", "file:" + loop_->temporary_path()}
                : Arguments{"-f",        "concat", "-safe", "0", "-protocol_whitelist",
                            "file,pipe", "-i",     "pipe:0"};
        if (sound_) {
            // A count of frames would end the sound too, a little early.
            const double cut_s = clip_.seconds() - clip_.fps().seconds(1) / 2;
            arguments.insert(arguments.begin(), {"-t", fmt::format("{:.6f}", cut_s)});
            add(arguments, sound_arguments());
        } else {
            add(arguments, {"-frames:v", std::to_string(clip_.frames)});
        }
        add(arguments, {"-c:v", "copy"});
        // On a stream, the header cannot be put right afterwards.
        add(arguments, {"-t", fmt::format("{:.6f}", clip_.seconds())});
        if (auto failure = run_ffmpeg(arguments, *output_, clip_.frames, bytes)) return failure;
        if (auto failure =
                is_quicktime() ? std::nullopt : ffmpeg_->write(bytes_of(playlist()), cancel_))
            return failure;
        return ffmpeg_->finish(cancel_, [&] {
            const auto done = static_cast<int64_t>(static_cast<double>(output_->size()) / bytes *
                                                   static_cast<double>(clip_.frames));
            if (progress) progress(std::min(done, clip_.frames - 1), clip_.frames);
        });
    }

    const Encoding& encoding_ = *clip_.format->encoding;
    VideoPixels format_ = encoding_.pixel_format(clip_);
    int64_t period_ = clip_.period();
    std::unique_ptr<Output> loop_;
    std::unique_ptr<Output> sound_;
    std::unique_ptr<Process> ffmpeg_;  // Last, so that it ends before its files are removed.
};

}  // namespace

std::string muxer_of(const Format& format) {
    return std::string(format.name == "mkv" ? "matroska" : format.name);
}

Failure check_video(const Clip& clip) {
    // ffmpeg holds a frame of 8 bytes a pixel, with a margin, in 2 GB.
    const Size size = clip.size();
    const Size tallest{size.width, (INT32_MAX / 8 / (size.width + 192) - 129) / 4 * 4};
    if (size.height > tallest.height) {
        return Error{"ffmpeg takes no frame as large as " + to_string(size),
                     "the nearest is " + to_string(tallest)};
    }
    // Beyond this, the index of an MP4 outgrows its 32-bit fields.
    constexpr int64_t most_video_frames = 50'000'000;
    if (clip.frames > most_video_frames)
        return Error{
            fmt::format("a video has at most {} frames, not {}", most_video_frames, clip.frames)};
    if (clip.format->codec == "av1" && clip.fps().per_second() > 240)
        return Error{"av1 is encoded at up to 240 fps", "the nearest is --fps 240"};
    return std::nullopt;
}

OpenWriter open_video(const Clip& clip, const Cancel& cancel) {
    return open_file<VideoWriter>(clip, cancel);
}

}  // namespace starwheel
