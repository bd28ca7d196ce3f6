#include <fmt/format.h>

#include "export/child.h"
#include "export/format.h"
#include "raster/yuv.h"

namespace starwheel {
namespace {

class Mp4Writer final : public Writer {
public:
    Mp4Writer(std::unique_ptr<Child> ffmpeg, const Cancel& cancel)
        : ffmpeg_(std::move(ffmpeg)), cancel_(cancel) {}

    std::span<const uint8_t> pack(const Shot& shot, std::vector<uint8_t>& buffer) const override {
        buffer.resize(yuv420_bytes(shot.image.size));
        to_yuv420(shot.image, buffer);
        return buffer;
    }
    Failure write(std::span<const uint8_t> bytes) override {
        return ffmpeg_->write(bytes, cancel_);
    }
    Failure finish() override { return ffmpeg_->finish(cancel_); }

private:
    std::unique_ptr<Child> ffmpeg_;
    const Cancel& cancel_;
};

Failure check_mp4(const Clip& clip) {
    const Size even{(clip.size.width + 1) / 2 * 2, (clip.size.height + 1) / 2 * 2};
    if (even == clip.size) return std::nullopt;
    return Error{fmt::format("H.264 needs an even width and height, and the size is {}",
                             to_string(clip.size)),
                 "the nearest is " + to_string(even)};
}

Result<std::unique_ptr<Writer>> open_mp4(const Clip& clip, Output& output, const Cancel& cancel) {
    // A stream cannot go back to put the index in front, so it is written in fragments.
    const bool seekable = !output.draft_path().empty();
    // clang-format off
    auto ffmpeg = Child::start({
        "ffmpeg", "-nostdin", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "yuv420p", "-video_size", to_string(clip.size),
        "-framerate", to_string(clip.fps), "-i", "pipe:0",
        // Unlike the output options, this filter tags the same way on every version.
        "-vf", "setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709,setsar=1",
        "-chroma_sample_location", "center",
        "-c:v", "libx264", "-preset", "veryfast", "-qp", "20",
        "-x264-params", "bframes=0:psy=0:weightp=0:scenecut=0",
        "-movflags", seekable ? "+faststart" : "+frag_keyframe+empty_moov",
        "-f", "mp4", seekable ? "file:" + output.draft_path() : "pipe:1"}, output.descriptor());
    // clang-format on
    if (!ffmpeg) {
        return Error{ffmpeg.error().message,
                     "MP4 needs ffmpeg installed and on PATH; png, y4m and rgba do not"};
    }
    return std::unique_ptr<Writer>(std::make_unique<Mp4Writer>(std::move(*ffmpeg), cancel));
}

}  // namespace

constexpr Format mp4_format{.name = "mp4", .is_video = true, .check = check_mp4, .open = open_mp4};

}  // namespace starwheel
