#include <fmt/format.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "export/job.h"

namespace starwheel {
namespace {

class CheckCommand final : public Command {
public:
    explicit CheckCommand(CLI::App& app)
        : Command(app.add_subcommand("check", "Validates a scene and screens it for flashing.")),
          scene_flags_(parser()) {
        parser().add_flag("--alpha", options_.transparent,
                          "As it would be with a transparent background.");
        add_threads_flag(parser(), options_.threads);
        add_quiet_flag(parser(), quiet_);
    }

    Failure run() override {
        const auto scene = scene_flags_.load_to_draw();
        if (!scene) return scene.error();
        auto clip = plan_screening(*scene, options_);
        if (!clip) return clip.error();
        if (auto failure = scene->allow_flashing ? std::nullopt : screen(*clip)) return failure;
        if (quiet_) return std::nullopt;
        print_notes(clip->notes);
        print_message(
            scene->allow_flashing
                ? fmt::format("{} is valid. It allows flashing, so it was not screened.\n",
                              printable(scene->origin))
                : fmt::format("{} is valid, and its {} frames pass the flash screen. That is a "
                              "screen, not a certificate.\n",
                              printable(scene->origin), clip->frames));
        return std::nullopt;
    }

private:
    [[nodiscard]] Failure screen(Clip& clip) const {
        ProgressBar bar(quiet_);
        const auto result = run_export(clip, catch_interrupts(), {.progress = std::ref(bar)});
        return result ? Failure{} : result.error();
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
