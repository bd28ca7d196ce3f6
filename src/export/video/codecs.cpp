// The settings of each codec. None reorders frames, so a stream may be cut after any of them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "export/format.h"
#include "export/video/encoding.h"

namespace starwheel {
namespace {

// A codec's own setting, from those at the worst, the default and the best quality.
std::string by_quality(const Clip& clip, double worst, double usual, double best) {
    const double from_default = clip.quality() - default_quality;
    return std::to_string(std::lround(
        from_default < 0 ? std::lerp(usual, worst, -from_default / default_quality)
                         : std::lerp(usual, best, from_default / (100 - default_quality))));
}

// Editors and decks seek to a keyframe.
std::string keyframe_interval(const Clip& clip) {
    return std::to_string(clip.fps().frames(4));
}

template <Feed feed>
Feed always(const Clip& /*clip*/) {
    return feed;
}

bool has_gradients(const Clip& clip) {
    return clip.scene.background.values().front().size() > 1 ||
           std::ranges::any_of(clip.scene.layers, [&](const Layer& layer) {
               return layer.effect->loop_info(clip.timing.own_loop_s).has_gradients;
           });
}

// Stars are lone coefficients, which x264 would drop, and each moves its own way, which defeats
// B-frames and look-ahead. Dark gradients need a fine quantiser and deblocking. Marks on a flat
// ground need neither, and gain most from a wide search.
Arguments h264(const Clip& clip) {
    const std::string tuning =
        has_gradients(clip)
            ? "chroma-qp-offset=-4:qp=" + by_quality(clip, 40, 20, 6)
            : "chroma-qp-offset=-5:me=umh:merange=10:chroma-me=0:subme=3:no-deblock=1:qp=" +
                  by_quality(clip, 42, 26, 6);
    return {
        "-c:v",         "libx264",
        "-preset",      "veryfast",
        "-g",           keyframe_interval(clip),
        "-x264-params", "bframes=0:psy=0:weightp=0:scenecut=0:trellis=1:dct-decimate=0:" + tuning};
}

// Large transforms would spread each star's ringing over the sky.
Arguments hevc(const Clip& clip) {
    return {"-c:v",
            "libx265",
            "-preset",
            "superfast",
            "-g",
            keyframe_interval(clip),
            "-x265-params",
            "log-level=error:bframes=0:open-gop=0:scenecut=0:psy-rd=0:max-tu-size=8:cbqpoffs=-3:"
            "crqpoffs=-3:qp=" +
                by_quality(clip, 40, 20, 6)};
}

// The temporal filter takes faint stars for noise.
Arguments av1(const Clip& clip) {
    return {"-c:v",
            "libsvtav1",
            "-preset",
            "10",
            "-crf",
            by_quality(clip, 56, 14, 2),
            "-g",
            keyframe_interval(clip),
            "-svtav1-params",
            "enable-tf=0:scm=1"};
}

Arguments vp9(const Clip& clip) {
    return {"-c:v",
            "libvpx-vp9",
            "-deadline",
            "realtime",
            "-cpu-used",
            "7",
            "-row-mt",
            "1",
            "-b:v",
            "0",
            "-crf",
            by_quality(clip, 56, 18, 2),
            "-lag-in-frames",
            "0",
            "-auto-alt-ref",
            "0",
            "-g",
            keyframe_interval(clip)};
}

Arguments prores(const Clip& clip) {
    return {"-c:v",       "prores_ks",
            "-profile:v", clip.options.transparent ? "4444" : "hq",
            "-qscale:v",  by_quality(clip, 24, 4, 1)};
}

Arguments hap(const Clip& clip) {
    return {"-c:v", "hap", "-format", clip.options.transparent ? "hap_alpha" : "hap_q"};
}

Arguments ffv1(const Clip& clip) {
    const bool alpha = clip.options.transparent;
    // Version 3 has slices, which threads share. A tiny frame cannot be sliced.
    return {
        "-c:v",
        "ffv1",
        "-level",
        clip.size().shorter_side() >= 16 ? "3" : "1",
        "-g",
        "1",
        "-pix_fmt",
        clip.options.depth == 16 ? (alpha ? "gbrap16le" : "gbrp16le") : (alpha ? "bgra" : "bgr0")};
}

constexpr Encoding h264_encoding{always<Feed::yuv420>, h264};
constexpr Encoding hevc_encoding{always<Feed::yuv420_10>, hevc};
constexpr Encoding av1_encoding{always<Feed::yuv420_10>, av1};
constexpr Encoding vp9_encoding{always<Feed::yuv420>, vp9};
constexpr Encoding hap_encoding{always<Feed::rgba>, hap};
constexpr Encoding prores_encoding{
    [](const Clip& clip) { return clip.options.transparent ? Feed::yuv444_10 : Feed::yuv422_10; },
    prores};
constexpr Encoding ffv1_encoding{
    [](const Clip& clip) { return clip.options.depth == 16 ? Feed::rgba_16 : Feed::rgba; }, ffv1};

constexpr Format encoded(Format format, const Encoding& encoding) {
    format.kind = Format::Kind::encoded;
    format.check = check_video;
    format.open = open_video;
    format.encoding = &encoding;
    return format;
}

constexpr Format av1_in(std::string_view container) {
    return encoded({.name = container,
                    .codec = "av1",
                    .is_lossy = true,
                    .least = {64, 64},
                    .most = {max_side, 8704},
                    .multiple = {2, 2}},
                   av1_encoding);
}

constexpr Format formats[] = {
    encoded({.name = "mp4", .codec = "h264", .is_lossy = true, .least = {2, 2}, .multiple = {2, 2}},
            h264_encoding),
    encoded({.name = "mp4",
             .codec = "hevc",
             .is_lossy = true,
             .least = {32, 32},
             .most = {8192, 8192},
             .multiple = {2, 2}},
            hevc_encoding),
    av1_in("mp4"),
    encoded({.name = "webm", .codec = "vp9", .has_alpha = true, .is_lossy = true}, vp9_encoding),
    av1_in("webm"),
    encoded({.name = "mov",
             .codec = "prores",
             .has_alpha = true,
             .is_lossy = true,
             .least = {2, 1},
             .multiple = {2, 1}},
            prores_encoding),
    encoded({.name = "mov", .codec = "hap", .has_alpha = true, .least = {4, 4}, .multiple = {4, 4}},
            hap_encoding),
    encoded({.name = "mkv", .codec = "ffv1", .has_alpha = true, .has_16_bits = true},
            ffv1_encoding),
};

}  // namespace

std::span<const Format> video_formats() {
    return formats;
}

}  // namespace starwheel
