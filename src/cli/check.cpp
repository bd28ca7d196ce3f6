#include <fmt/format.h>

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

class CheckCommand final : public Command {
public:
    explicit CheckCommand(CLI::App& app)
        : Command(app.add_subcommand("check", "Validates a scene and screens it for flashing.")),
          scene_flags_(parser()) {
        parser().add_flag("--alpha", job_.transparent,
                          "As it would be with a transparent background.");
        add_threads_flag(parser(), job_.threads);
        parser().add_flag("-q,--quiet", quiet_, "Prints only errors.");
    }

    Failure run() override {
        const auto scene = scene_flags_.load_to_draw();
        if (!scene) return scene.error();
        job_.frames = default_frames(*scene);
        if (auto failure = scene->allow_flashing ? std::nullopt : screen(*scene)) return failure;
        if (quiet_) return std::nullopt;
        print_notes(notes_on(*scene));
        print_message(
            scene->allow_flashing
                ? fmt::format("{} is valid. It allows flashing, so it was not screened.\n",
                              printable(scene->origin))
                : fmt::format("{} is valid, and its {} frames pass the flash screen. That is a "
                              "screen, not a certificate.\n",
                              printable(scene->origin), job_.frames));
        return std::nullopt;
    }

private:
    [[nodiscard]] Failure screen(const Scene& scene) const {
        ProgressBar bar(job_.frames, quiet_);
        ExportJob job = job_;
        job.progress = [&](int64_t done) { bar.show(done); };
        const auto result = run_export(scene, job, catch_interrupts());
        return result ? Failure{} : result.error();
    }

    SceneFlags scene_flags_;
    ExportJob job_;
    bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> add_check(CLI::App& app) {
    return std::make_unique<CheckCommand>(app);
}

}  // namespace starwheel
