#include "cli/command.h"
#include "cli/console.h"
#include "cli/escape_controls.h"
#include "cli/flags.h"
#include "scene/edit.h"

namespace starwheel {
namespace {

class ShowCommand final : public Command {
public:
    explicit ShowCommand(CLI::App& app)
        : Command(app.add_subcommand("show", "Prints a scene as TOML, to save and edit.")),
          scene_flags_(parser()) {
        parser().add_flag("--all", all_,
                          "Adds every key that the scene leaves out, with its help.");
    }

    Failure run() override {
        const auto scene = scene_flags_.load();
        if (!scene) return scene.error();
        const auto text = all_ ? source_with_all_keys(*scene) : scene->source;
        if (!text) return text.error();
        return print_data(with_controls_escaped(*text));
    }

private:
    SceneFlags scene_flags_;
    bool all_ = false;
};

}  // namespace

std::unique_ptr<Command> add_show(CLI::App& app) {
    return std::make_unique<ShowCommand>(app);
}

}  // namespace starwheel
