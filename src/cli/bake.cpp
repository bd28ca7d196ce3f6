#include "bake/bake.h"

#include <fmt/format.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "platform/signals.h"

namespace starwheel {
namespace {

class BakeCommand final : public Command {
public:
    explicit BakeCommand(CLI::App& app)
        : Command(app.add_subcommand("bake", "Writes tables and programs for retro machines.")),
          scene_flags_(parser()) {
        parser()
            .add_option(
                "-o,--output", options_.path,
                "A table as .bin, .h, .s (68000), .asm (NASM) or .json; or a DOS program as .com.")
            ->required()
            ->type_name("OUT");
        parser()
            .add_option("--format", options_.format, "Overrides the extension.")
            ->type_name("NAME");
        parser()
            .add_option("--layout", options_.layout, "Of a table: plain, st, bubbles or compact.")
            ->type_name("NAME");
        parser().add_flag("--no-keys", options_.no_keys,
                          "A smaller DOS spiral, which reads only Esc.");
        add_threads_flag(parser(), options_.threads);
        add_quiet_flag(parser(), quiet_);
    }

    Failure run() override {
        const auto scene = scene_flags_.load_to_draw();
        if (!scene) return scene.error();
        options_.inputs = scene_flags_.inputs();
        const auto baked = bake(*scene, options_, catch_interrupts());
        if (!baked) return baked.error();
        if (quiet_) return std::nullopt;
        print_notes(baked->notes);
        print_message(fmt::format("Wrote {}: {} bytes, {}\n", printable(options_.path),
                                  baked->bytes, baked->contents));
        return std::nullopt;
    }

private:
    SceneFlags scene_flags_;
    BakeOptions options_;
    bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> add_bake(CLI::App& app) {
    return std::make_unique<BakeCommand>(app);
}

}  // namespace starwheel
