#include <fmt/format.h>

#include <chrono>
#include <filesystem>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/scene_flags.h"
#include "export/job.h"
#include "scene/timing.h"

namespace starwheel {
namespace {

std::string as_bytes(uint64_t count) {
    const auto bytes = static_cast<double>(count);
    if (bytes >= 1e9) return fmt::format("{:.2f} GB", bytes / 1e9);
    if (bytes >= 1e6) return fmt::format("{:.1f} MB", bytes / 1e6);
    return bytes >= 1e3 ? fmt::format("{:.0f} kB", bytes / 1e3) : fmt::format("{} bytes", count);
}

class RenderCommand final : public Command {
public:
    explicit RenderCommand(CLI::App& app)
        : Command(app.add_subcommand("render", "Writes one loop of a scene, or one frame.")),
          scene_flags_(parser()) {
        CLI::App& flags = parser();
        flags
            .add_option("-o,--output", job_.path,
                        "A .mp4, .png, .y4m or .rgba file, or - for standard output.")
            ->required()
            ->type_name("OUT");
        flags
            .add_option("--format", format_,
                        "Overrides the extension: mp4, png, y4m, rgba or indexed.")
            ->type_name("NAME");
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
        flags.add_flag("--alpha", job_.transparent,
                       "A transparent background, with straight alpha.");
        add_threads_flag(flags, job_.threads);
        flags.add_flag("-q,--quiet", quiet_, "Prints only errors.");
    }

    Failure run() override {
        auto scene = scene_flags_.load_to_draw();
        if (!scene) return scene.error();
        const auto format = choose_format(format_, job_.path);
        if (!format) return format.error();
        job_.format = *format;
        if (job_.format->is_video) scene = sized_for_video(*scene);
        job_.frames = job_.format->is_still ? 1 : default_frames(*scene);
        if (auto failure = choose_frames(timing_of(*scene))) return failure;
        for (const std::string& input : scene_flags_.inputs()) {
            std::error_code ignored;
            if (!std::filesystem::equivalent(input, job_.path, ignored)) continue;
            return Error{
                "this is one of the scene's own files", "name another output", {job_.path}};
        }

        const auto start = std::chrono::steady_clock::now();
        const auto bytes = write(*scene);
        if (!bytes) return bytes.error();
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        if (!quiet_) print_message(summary(timing_of(*scene), *bytes, took.count()));
        return std::nullopt;
    }

private:
    static Place place_of(const CLI::Option& option) {
        return {fmt::format("{} {}", option.get_name(), option.results().back())};
    }

    Failure choose_frames(const Timing& timing) {
        if (*frames_) return choose_range(timing);
        if (!*time_ && !*duration_) return std::nullopt;
        const CLI::Option& option = *time_ ? *time_ : *duration_;
        const auto seconds = parse_seconds(option.results().back());
        if (!seconds) return seconds.error().at(place_of(option));
        if (*time_) {
            if (*seconds < 0) return Error{"time starts at 0", "", place_of(option)};
            job_.time_s = *seconds;
            job_.frames = 1;
        } else {
            if (*seconds <= 0) return Error{"a duration must be more than 0", "", place_of(option)};
            job_.frames = timing.fps.frames(*seconds);
        }
        return std::nullopt;
    }

    Failure choose_range(const Timing& timing) {
        const auto ends = split(frames_->results().back(), ':');
        const int64_t most = timing.fps.frames(max_seconds);
        const auto first = parse_whole(ends.front(), 0, most);
        const auto last = parse_whole(ends.back(), 0, most);
        if (ends.size() != 2 || !first || !last) {
            return Error{fmt::format("this is not A:B, two whole numbers from 0 to {}", most),
                         "0:60 is the first sixty frames", place_of(*frames_)};
        }
        if (*last <= *first) {
            return Error{"this range has no frames",
                         fmt::format("frame {0} alone is {0}:{1}", *first, *first + 1),
                         place_of(*frames_)};
        }
        job_.first_frame = *first;
        job_.frames = *last - *first;
        return std::nullopt;
    }

    Result<uint64_t> write(const Scene& scene) const {
        ProgressBar bar(job_.frames, quiet_);
        ExportJob job = job_;
        job.progress = [&](int64_t done) {
            if (done > 0 || quiet_) return bar.show(done);
            print_notes(notes_on(scene));
        };
        return run_export(scene, job, catch_interrupts());
    }

    [[nodiscard]] std::string summary(const Timing& timing, uint64_t bytes, double took_s) const {
        std::string text = fmt::format("Wrote {}: {} {}, ",
                                       job_.path == "-" ? "standard output" : printable(job_.path),
                                       to_string(timing.size), job_.format->name);
        if (job_.frames == 1) {
            text += fmt::format("1 frame at {:.10g} s",
                                job_.time_s.value_or(timing.fps.seconds(job_.first_frame)));
        } else {
            const bool loops = timing.is_whole_loops(job_.frames);
            text += fmt::format("{} frames at {:.5g} fps, {:.6g} s, {}", job_.frames,
                                timing.fps.per_second(), timing.fps.seconds(job_.frames),
                                loops ? "looping" : "not a whole loop");
        }
        if (bytes > 0) text += ", " + as_bytes(bytes);
        return text + fmt::format(" (took {:.2f} s)\n", took_s);
    }

    SceneFlags scene_flags_;
    ExportJob job_;
    std::string format_;
    CLI::Option* frames_;
    CLI::Option* time_;
    CLI::Option* duration_;
    bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> add_render(CLI::App& app) {
    return std::make_unique<RenderCommand>(app);
}

}  // namespace starwheel
