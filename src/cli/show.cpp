#include "cli/command.h"
#include "cli/console.h"
#include "cli/escape_controls.h"
#include "cli/flags.h"
#include "platform/output.h"
#include "platform/signals.h"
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
        parser()
            .add_option("-o,--output", path_,
                        "Saves it in this file, which may be the scene's own.")
            ->type_name("OUT");
    }

    Failure run() override {
        const auto scene = scene_flags_.load();
        if (!scene) return scene.error();
        const auto text = all_ ? source_with_all_keys(*scene) : scene->source;
        if (!text) return text.error();
        const std::string shown = with_controls_escaped(*text);
        return path_ == "-" ? print_data(shown) : save(shown);
    }

private:
    [[nodiscard]] Failure save(const std::string& text) const {
        const auto output = Output::open(path_, true);
        if (!output) return output.error();
        const std::span bytes(reinterpret_cast<const uint8_t*>(text.data()), text.size());
        if (auto failure = (*output)->write(bytes, catch_interrupts())) return failure;
        const auto size = (*output)->commit();
        return size ? std::nullopt : Failure(size.error());
    }

    SceneFlags scene_flags_;
    std::string path_ = "-";
    bool all_ = false;
};

}  // namespace

std::unique_ptr<Command> add_show(CLI::App& app) {
    return std::make_unique<ShowCommand>(app);
}

}  // namespace starwheel
