#include <fmt/format.h>

#include <chrono>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/progress.h"
#include "export/format.h"
#include "export/job.h"
#include "export/sound/sound_track.h"
#include "export/video/bitrate.h"
#include "platform/signals.h"

namespace starwheel {
namespace {

Result<FrameRange> parse_frames(std::string_view text) {
    constexpr int64_t most = 1'000'000'000'000;
    const auto ends = split(text, ':');
    const auto first = parse_whole(ends.front(), 0, most);
    const auto last = parse_whole(ends.back(), 0, most);
    if (ends.size() != 2 || !first || !last)
        return Error{"this is not A:B, two whole numbers from 0", "0:60 is the first sixty frames"};
    if (*last <= *first) {
        return Error{"this range has no frames",
                     fmt::format("frame {0} alone is {0}:{1}", *first, *first + 1)};
    }
    return FrameRange{*first, *last - *first};
}

template <class Value>
Failure read_flag(const CLI::Option* flag, Result<Value> (*parse)(std::string_view),
                  std::optional<Value>& value) {
    if (!*flag) return std::nullopt;
    const auto parsed = parse(flag->results().back());
    if (!parsed) return parsed.error().at({flag->get_name() + ' ' + flag->results().back()});
    value = *parsed;
    return std::nullopt;
}

bool needs_alpha(const Scene& scene, const ExportOptions& options) {
    const auto format = choose_format(options);
    return format && (*format)->is_video() && (*format)->has_alpha && is_made_for_alpha(scene);
}

std::string summary(const Clip& clip, const Written& written, double took_s) {
    std::string text = fmt::format("Wrote {}: {} {}, ", printable(written.names),
                                   to_string(clip.size()), clip.format->title());
    if (clip.frames == 1) {
        text +=
            fmt::format("1 frame at {:.10g} s",
                        clip.options.time_s.value_or(clip.timing.fps.seconds(clip.range.first)));
    } else {
        text += fmt::format("{} frames at {:.5g} fps, {:.6g} s, {}", clip.frames,
                            clip.fps().per_second(), clip.seconds(),
                            clip.timing.plays_once() ? "played once"
                            : clip.loops()           ? "looping"
                            : clip.scene.listens()   ? "following the sound"
                                                     : "not a whole loop");
    }
    if (const FrameRange solid = written.solid; solid.count > 0) {
        const double start_ms = 1000 * clip.fps().seconds(solid.first);
        const double end_ms = 1000 * clip.fps().seconds(solid.first + solid.count);
        text += fmt::format(", cut point {:.0f} ms", (start_ms + end_ms) / 2);
    }
    if (const Scene& scene = clip.scene;
        scene.bpm_is_auto && scene.listens() && scene.sound->bpm() > 0)
        text += fmt::format(", {:.4g} bpm", scene.bpm);
    if (has_sound_track(clip)) text += ", with sound";
    if (written.bytes > 0) text += ", " + as_bytes(static_cast<double>(written.bytes));
    if (written.removed > 0) text += fmt::format(", older files removed: {}", written.removed);
    return text + fmt::format(" (took {:.2f} s)\n", took_s);
}

class RenderCommand final : public Command {
public:
    explicit RenderCommand(CLI::App& app)
        : Command(app.add_subcommand("render", "Writes one loop of a scene, or one frame.")),
          scene_flags_(parser()) {
        add_file_flags(parser());
        add_part_flags(parser());
        add_sheet_flags(parser());
        add_threads_flag(parser(), options_.threads);
        add_quiet_flag(parser(), quiet_);
    }

    Failure run() override {
        const auto scene = scene_flags_.load_to_draw();
        if (!scene) return scene.error();
        options_.inputs = scene_flags_.inputs();
        for (const Failure& failure :
             {read_flag(frames_, parse_frames, options_.frames),
              read_flag(time_, parse_time, options_.time_s),
              read_flag(duration_, parse_duration, options_.duration_s),
              read_flag(max_bytes_, parse_bytes, options_.max_bytes),
              read_flag(max_bitrate_, parse_bitrate, options_.max_bitrate)}) {
            if (failure) return failure;
        }
        options_.is_fps_chosen = scene_flags_.overrides("fps");
        if (!opaque_ && needs_alpha(*scene, options_)) options_.transparent = true;
        auto clip = plan_clip(*scene, options_);
        if (!clip) return clip.error();

        const auto start = std::chrono::steady_clock::now();
        const auto written = write(*clip);
        if (!written) return written.error();
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        if (!quiet_) print_message(summary(*clip, *written, took.count()));
        return std::nullopt;
    }

private:
    void add_file_flags(CLI::App& flags) {
        flags.option_defaults()->group("File");
        flags
            .add_option(
                "-o,--output", options_.path,
                "A .mp4, .webm, .mov, .mkv, .gif, .apng, .webp, .png, .exr, .y4m or .rgba file; "
                "frame%04d.png or .exr for a sequence; or - for standard output.")
            ->required()
            ->type_name("OUT");
        flags.add_option("--format", options_.format, "Overrides the extension; also: indexed.")
            ->type_name("NAME");
        flags
            .add_option("--codec", options_.codec,
                        "In mp4: h264, hevc or av1. In webm: vp9 or av1. In mov: prores or hap.")
            ->type_name("NAME");
        flags
            .add_option("--quality", options_.quality,
                        fmt::format("From 0 to 100, for every lossy codec; {} by default.",
                                    default_quality))
            ->transform(whole_number(0, 100))
            ->type_name("N");
        flags.add_flag("--draft", options_.draft,
                       "The quickest encoding of a video, for a first look.");
        flags
            .add_option("--depth", options_.depth, "Bits a channel in png, mkv and rgba: 8 or 16.")
            ->transform(whole_number(8, 16))
            ->check(CLI::IsMember({8, 16}).description(""))
            ->type_name("BITS");
        flags.add_flag("--alpha", options_.transparent,
                       "A transparent background, with straight alpha.");
        flags.add_flag("--premultiplied", options_.premultiplied,
                       "The same, with premultiplied alpha.");
        flags.add_flag("--no-alpha", opaque_, "Keeps a stinger opaque in a webm, mov or mkv.")
            ->excludes("--alpha", "--premultiplied");
        max_bytes_ = flags.add_option("--max-bytes")
                         ->description("Fits a GIF within this, in place of 10MB: 256kB, 8MB.")
                         ->type_name("SIZE");
        max_bitrate_ = flags.add_option("--max-bitrate")
                           ->description("Caps an mp4 or webm, in bits a second: 25M, 8000k.")
                           ->type_name("RATE");
    }

    void add_part_flags(CLI::App& flags) {
        flags.option_defaults()->group("Part");
        frames_ = flags.add_option("--frames")
                      ->description("Frames A up to but not including B.")
                      ->type_name("A:B");
        time_ = flags.add_option("--time")
                    ->description("The one frame at this time.")
                    ->type_name("T")
                    ->excludes(frames_);
        duration_ = flags.add_option("--duration")
                        ->description("Longer or shorter than one loop: 90, 90s, 10m or 1:30:00.")
                        ->type_name("T")
                        ->excludes(frames_, time_);
        flags.add_option("--step", options_.step, "Every nth frame, over the same time.")
            ->transform(whole_number(1, 10'000))
            ->type_name("N");
        flags
            .add_option("--crop", options_.crop, "That part of the frame; WxH alone is its middle.")
            ->type_name("WxH+X+Y");
    }

    void add_sheet_flags(CLI::App& flags) {
        flags.option_defaults()->group("Sprite sheet");
        CLI::Option* const sheet = flags.add_flag("--sheet", options_.sheet,
                                                  "Writes PNG pages of frames, and a JSON atlas.");
        flags
            .add_option("--sheet-frames", options_.sheet_frames,
                        "Frames in the loop; 64 unless fps or --step is given.")
            ->transform(whole_number(1, 65536))
            ->type_name("N")
            ->needs(sheet)
            ->excludes(frames_, time_, flags.get_option("--step"));
        flags
            .add_option("--max-texture", options_.max_texture,
                        "A page's longest side; 4096 by default.")
            ->transform(whole_number(1, max_side))
            ->type_name("PIXELS")
            ->needs(sheet);
        flags.option_defaults()->group("Options");
    }

    Result<Written> write(Clip& clip) const {
        ProgressBar bar(quiet_);
        const auto started = [&] {
            bar.wipe();
            if (!quiet_) print_notes(clip.notes);
        };
        return run_export(clip, catch_interrupts(), {started, std::ref(bar)});
    }

    SceneFlags scene_flags_;
    ExportOptions options_;
    CLI::Option* frames_ = nullptr;
    CLI::Option* time_ = nullptr;
    CLI::Option* duration_ = nullptr;
    CLI::Option* max_bytes_ = nullptr;
    CLI::Option* max_bitrate_ = nullptr;
    bool opaque_ = false;
    bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> add_render(CLI::App& app) {
    return std::make_unique<RenderCommand>(app);
}

}  // namespace starwheel
