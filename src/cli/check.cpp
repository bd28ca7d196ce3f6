#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/progress.h"
#include "export/check_video.h"
#include "export/job.h"
#include "export/output.h"
#include "platform/signals.h"

namespace starwheel {
namespace {

constexpr std::string_view disclaimer = "That is a check, not a certificate.";

// A scene file may have any name, but it is text.
bool names_a_video(const std::string& argument) {
    if (!names_a_file(argument) || lower_case(argument).ends_with(".toml") || !is_file(argument)) {
        return false;
    }
    const std::string start = read_start_of_file(argument, 4096);
    return start.starts_with("YUV4MPEG2") || start.starts_with("#EXTM3U") ||
           start.starts_with("ffconcat") ||
           std::ranges::any_of(start, [](unsigned char byte) { return byte < '\t'; });
}

void note_stripes(std::optional<double> time_s) {
    if (!time_s) return;
    print_notes({fmt::format(
        "at {:.2f} s, more than five pairs of light and dark stripes cover over a quarter of the "
        "picture. ITU-R BT.1702 warns of that; bring the colours closer, or use fewer stripes",
        *time_s)});
}

class CheckCommand final : public Command {
public:
    explicit CheckCommand(CLI::App& app)
        : Command(app.add_subcommand(
              "check", "Runs the flash check on a scene, which it validates, or on a video.")),
          scene_flags_(parser()) {
        parser().get_option("SCENE")->description("A preset's name, a TOML file, a video or a GIF");
        parser().add_flag("--alpha", options_.transparent,
                          "As it would be with a transparent background.");
        add_threads_flag(parser(), options_.threads);
        add_quiet_flag(parser(), quiet_);
    }

    Failure run() override {
        const auto request = scene_flags_.request();
        if (!request) return request.error();
        if (!names_a_file(request->argument) && request->argument.find('.') != std::string::npos)
            return Error{"there is no such file", "", {request->argument}};
        return names_a_video(request->argument) ? check_file(*request) : check_scene();
    }

private:
    Failure check_scene() {
        const auto scene = scene_flags_.load_to_draw();
        if (!scene) return scene.error();
        auto clip = plan_flash_check(*scene, options_);
        if (!clip) return clip.error();
        const Cancel& cancel = catch_interrupts();
        if (!scene->allow_flashing) {
            ProgressBar bar(quiet_);
            const auto result = run_export(*clip, cancel, {.progress = std::ref(bar)});
            if (!result) return result.error();
        }
        if (quiet_) return std::nullopt;
        print_notes(clip->notes);
        if (scene->allow_flashing) {
            print_message(fmt::format("{} is valid. It allows flashing, so that was not checked.\n",
                                      printable(scene->origin)));
            return std::nullopt;
        }
        note_stripes(find_stripes(*clip, cancel));
        if (cancel) return interruption();
        print_message(fmt::format("{} is valid, and its {} frames pass the flash check. {}\n",
                                  printable(scene->origin), clip->frames, disclaimer));
        return std::nullopt;
    }

    [[nodiscard]] Failure check_file(const SceneRequest& request) const {
        const std::string& path = request.argument;
        if (!request.overrides.empty() || request.only_layer || options_.transparent)
            return Error{"a video is checked as it is", "leave out the flags for scenes", {path}};
        ProgressBar bar(quiet_);
        const auto video = check_video(path, catch_interrupts(), std::ref(bar));
        bar.wipe();
        if (!video) {
            // The usual advice, and the flag that allows flashing, are for scenes.
            Error error = video.error();
            if (error.code == ErrorCode::flashing) error.hint.clear();
            return error;
        }
        if (quiet_) return std::nullopt;
        note_stripes(video->striped_at_s);
        print_message(fmt::format(
            "{} is {} and {}. Its {} the flash check{}. {}\n", printable(path),
            to_string(video->size), video->has_alpha ? "has alpha" : "has no alpha",
            video->frames == 1 ? "one frame passes" : fmt::format("{} frames pass", video->frames),
            video->has_alpha ? ", over black and over white" : "", disclaimer));
        return std::nullopt;
    }

    SceneFlags scene_flags_;
    ExportOptions options_;
    bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> add_check(CLI::App& app) {
    return std::make_unique<CheckCommand>(app);
}

}  // namespace starwheel
