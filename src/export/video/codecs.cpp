// The settings of each codec. None reorders frames, so a stream may be cut after any of them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "export/format.h"
#include "export/video/analysis.h"
#include "export/video/bitrate.h"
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

template <VideoPixels format>
VideoPixels always(const Clip& /*clip*/) {
    return format;
}

bool has_gradients(const Clip& clip) {
    return clip.scene.background.values().front().size() > 1 ||
           std::ranges::any_of(clip.scene.layers, [&](const Layer& layer) {
               return layer.effect->loop_info(clip.timing.own_loop_s).has_gradients;
           });
}

// The default setting, which is finer for a calm scene. A keyframe's errors are new ones, so it
// differs from the frame before by more than others do, and with little motion that shows.
double by_calm(const Clip& clip, const Cancel& cancel, double lively, double calm) {
    if (clip.options.draft || !has_gradients(clip)) return lively;
    return std::lerp(lively, calm, measure_calm(clip, cancel));
}

// For x264 and x265: a constant quantiser, raised only where the stream would pass its ceiling.
// Their own constant-quantiser mode ignores a ceiling. They declare the lowest level that holds it.
// The zone gives the first keyframe the finer quantiser that later ones get.
std::string capped_quantiser(const Clip& clip, const std::string& quantiser,
                             std::span<const double> level_limits) {
    const RateControl rate(clip, bitrate_ceiling(clip, level_limits));
    return fmt::format("crf={}:qcomp=1:aq-mode=0:zones=0,0,b=1.4:vbv-maxrate={}:vbv-bufsize={}",
                       quantiser, rate.kbit_per_s, rate.buffer_kbit);
}

// Stars are lone coefficients, which x264 would drop, and each moves its own way, which defeats
// B-frames and look-ahead. Dark gradients need a fine quantiser and deblocking. Marks on a flat
// ground need neither, and gain most from a wide search.
Arguments h264(const Clip& clip, const Cancel& cancel) {
    // Levels 4.2, 5 and 5.2. The quickest preset writes the Baseline profile.
    constexpr double high_limits[] = {62.5e6, 168.75e6, 300e6};
    constexpr double baseline_limits[] = {50e6, 135e6, 240e6};
    const bool draft = clip.options.draft;
    const bool gradients = has_gradients(clip);
    const std::string quantiser =
        gradients ? by_quality(clip, 40, by_calm(clip, cancel, draft ? 24 : 20, 10), 6)
                  : by_quality(clip, 42, 26, 6);
    const char* const tuning =
        draft       ? "chroma-qp-offset=-4"
        : gradients ? "trellis=1:chroma-qp-offset=-4"
                    : "trellis=1:chroma-qp-offset=-5:me=umh:merange=10:chroma-me=0:subme=3:"
                      "no-deblock=1";
    return {"-preset",
            draft ? "ultrafast" : "veryfast",
            "-g",
            keyframe_interval(clip),
            "-x264-params",
            fmt::format("bframes=0:psy=0:weightp=0:scenecut=0:dct-decimate=0:mbtree=0:"
                        "rc-lookahead=0:chromaloc=1:{}:{}",
                        tuning,
                        capped_quantiser(clip, quantiser, draft ? baseline_limits : high_limits))};
}

// Large transforms would spread each star's ringing over the sky.
Arguments hevc(const Clip& clip, const Cancel& cancel) {
    constexpr double level_limits[] = {50e6, 100e6, 160e6, 240e6};  // High tier: 4.1 to 5.2.
    const std::string quantiser = by_quality(clip, 40, by_calm(clip, cancel, 20, 10), 6);
    return {"-preset",
            clip.options.draft ? "ultrafast" : "superfast",
            "-g",
            keyframe_interval(clip),
            "-x265-params",
            fmt::format("log-level=error:bframes=0:open-gop=0:scenecut=0:psy-rd=0:cbqpoffs=-3:"
                        "crqpoffs=-3:cutree=0:{}:{}",
                        clip.options.draft ? "rd=1" : "max-tu-size=8",
                        capped_quantiser(clip, quantiser, level_limits))};
}

// SVT-AV1 takes no account of the bit rate when it picks a level, and writes only the main tier.
struct Av1Level {
    const char* name;
    double bitrate;
    Size largest;  // Each side. A frame has at most a quarter of this area.
    double pixel_rate;

    [[nodiscard]] bool holds(const Clip& clip) const {
        const auto area = static_cast<double>(clip.size().area());
        return clip.size().width <= largest.width && clip.size().height <= largest.height &&
               4 * clip.size().area() <= largest.area() &&
               area * clip.fps().per_second() <= pixel_rate;
    }
};

constexpr Av1Level av1_levels[] = {{"5.1", 40e6, {8192, 4352}, 534'773'760},
                                   {"5.2", 60e6, {8192, 4352}, 1'069'547'520},
                                   {"6.1", 100e6, {16384, 8704}, 2'139'095'040},
                                   {"6.2", 160e6, {16384, 8704}, 4'278'190'080}};

// The temporal filter takes faint stars for noise.
Arguments av1(const Clip& clip, const Cancel& cancel) {
    // Few devices decode level 6, so only a higher quality than the default asks for it.
    constexpr double level_limits[] = {40e6, 60e6, 100e6, 160e6};
    const double ceiling = bitrate_ceiling(
        clip, std::span(level_limits).first(clip.quality() > default_quality ? 4 : 2));
    Arguments arguments{"-preset", clip.options.draft ? "13" : "10", "-g", keyframe_interval(clip)};
    const auto* const level = std::ranges::find_if(av1_levels, [&](const Av1Level& candidate) {
        return candidate.bitrate >= ceiling && candidate.holds(clip);
    });
    if (level != std::end(av1_levels)) add(arguments, {"-level", level->name});
    const std::string quantiser = by_quality(clip, 56, by_calm(clip, cancel, 14, 7), 2);
    std::string tuning = clip.options.draft ? "enable-tf=0:scm=0" : "enable-tf=0:scm=1";
    if (clip.options.max_bitrate) {
        // Only the low-delay mode keeps to a rate in every second, and it overshoots a little.
        add(arguments, {"-b:v", fmt::format("{}k", RateControl(clip, 0.9 * ceiling).kbit_per_s),
                        "-qmin", quantiser, "-qmax", "63"});
        tuning += ":rc=2:pred-struct=1:buf-sz=250:buf-initial-sz=150:buf-optimal-sz=150";
    } else {
        // This cap is loose, so it leaves the level some room.
        add(arguments, {"-crf", quantiser, "-maxrate", fmt::format("{:.0f}", 0.6 * ceiling)});
    }
    add(arguments, {"-svtav1-params", tuning});
    return arguments;
}

Arguments forced_keyframes(const Clip& clip, std::span<const int64_t> frames) {
    constexpr size_t most_keyframes = 2000;  // One argument holds them.
    std::vector<double> times;
    for (const int64_t frame : frames.first(std::min(frames.size(), most_keyframes)))
        times.push_back(clip.fps().seconds(frame));
    return {"-force_key_frames", fmt::format("{:.6f}", fmt::join(times, ","))};
}

// VP9 in WebM declares no level.
Arguments vp9(const Clip& clip, const Cancel& cancel) {
    Arguments arguments{"-deadline", "realtime", "-cpu-used", clip.options.draft ? "8" : "7"};
    add(arguments, {"-row-mt", "1", "-lag-in-frames", "0", "-auto-alt-ref", "0", "-g",
                    keyframe_interval(clip)});
    // A stinger's alpha must be exactly 0 or 255 where it is flat. A predicted frame keeps traces
    // of the one before it. A keyframe does not, and is exact up to a quantiser of 20.
    const auto flat_starts =
        clip.options.transparent ? find_flat_alpha_starts(clip, cancel) : std::vector<int64_t>();
    if (!flat_starts.empty()) add(arguments, forced_keyframes(clip, flat_starts));
    const std::string quantiser =
        by_quality(clip, flat_starts.empty() ? 56 : 20, by_calm(clip, cancel, 18, 6), 2);
    if (const auto cap = max_video_bitrate(clip)) {
        // Only the constant-rate mode keeps to a rate in every second. It adds no padding. Alpha
        // is a second stream with the same settings.
        const RateControl control(clip, clip.options.transparent ? *cap / 2 : *cap);
        const std::string rate = fmt::format("{}k", control.kbit_per_s);
        add(arguments,
            {"-b:v", rate, "-minrate", rate, "-maxrate", rate, "-bufsize",
             fmt::format("{}k", control.buffer_kbit), "-qmin", quantiser, "-qmax", "63"});
    } else {
        add(arguments, {"-b:v", "0", "-crf", quantiser});
    }
    return arguments;
}

// Its time goes with its bytes, so a draft is coarser.
Arguments prores(const Clip& clip, const Cancel& /*cancel*/) {
    const char* const opaque_profile = clip.options.draft ? "lt" : "hq";
    return {"-profile:v", clip.options.transparent ? "4444" : opaque_profile, "-qscale:v",
            by_quality(clip, 24, clip.options.draft ? 8 : 4, 1)};
}

Arguments hap(const Clip& clip, const Cancel& /*cancel*/) {
    const char* const opaque_format = clip.options.draft ? "hap" : "hap_q";
    Arguments arguments{"-format", clip.options.transparent ? "hap_alpha" : opaque_format};
    if (clip.options.draft) add(arguments, {"-compressor", "none"});
    return arguments;
}

// These are already its quickest settings.
Arguments ffv1(const Clip& clip, const Cancel& /*cancel*/) {
    const bool alpha = clip.options.transparent;
    // Version 3 has slices, which threads share. A tiny frame cannot be sliced.
    return {
        "-level",
        clip.size().shorter_side() >= 16 ? "3" : "1",
        "-g",
        "1",
        "-pix_fmt",
        clip.options.depth == 16 ? (alpha ? "gbrap16le" : "gbrp16le") : (alpha ? "bgra" : "bgr0")};
}

constexpr Encoding h264_encoding{"libx264", always<VideoPixels::yuv420>, h264};
constexpr Encoding hevc_encoding{"libx265", always<VideoPixels::yuv420_10>, hevc};
constexpr Encoding av1_encoding{"libsvtav1", always<VideoPixels::yuv420_10>, av1};
constexpr Encoding vp9_encoding{"libvpx-vp9", always<VideoPixels::yuv420>, vp9};
constexpr Encoding hap_encoding{"hap", always<VideoPixels::rgba>, hap};
constexpr Encoding prores_encoding{"prores_ks",
                                   [](const Clip& clip) {
                                       return clip.options.transparent ? VideoPixels::yuv444_10
                                                                       : VideoPixels::yuv422_10;
                                   },
                                   prores};
constexpr Encoding ffv1_encoding{"ffv1",
                                 [](const Clip& clip) {
                                     return clip.options.depth == 16 ? VideoPixels::rgba_16
                                                                     : VideoPixels::rgba;
                                 },
                                 ffv1};

constexpr Format encoded(Format format, const Encoding& encoding) {
    format.kind = Format::Kind::encoded;
    format.has_draft = format.codec != "ffv1";
    format.check = check_video;
    format.open = open_video;
    format.encoding = &encoding;
    return format;
}

constexpr Format av1_in(std::string_view container) {
    return encoded({.name = container,
                    .codec = "av1",
                    .is_lossy = true,
                    .has_rate_control = true,
                    .least = {64, 64},
                    .most = {max_side, 8704},
                    .multiple = {2, 2}},
                   av1_encoding);
}

constexpr Format formats[] = {
    encoded({.name = "mp4",
             .codec = "h264",
             .is_lossy = true,
             .has_rate_control = true,
             .least = {2, 2},
             .multiple = {2, 2}},
            h264_encoding),
    encoded({.name = "mp4",
             .codec = "hevc",
             .is_lossy = true,
             .has_rate_control = true,
             .least = {32, 32},
             .most = {8192, 8192},
             .multiple = {2, 2}},
            hevc_encoding),
    av1_in("mp4"),
    encoded({.name = "webm",
             .codec = "vp9",
             .has_alpha = true,
             .is_lossy = true,
             .has_rate_control = true},
            vp9_encoding),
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
