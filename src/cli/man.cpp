// The man page, from the commands' own declarations.
#include <fmt/format.h>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "scene/presets.h"

namespace starwheel {
namespace {

std::string roff(std::string_view text) {
    return "\\&" + replace_all(replace_all(text, "\\", "\\e"), "-", "\\-");
}

std::string entry(std::string_view term, std::string_view argument, std::string_view meaning) {
    return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(term), roff(argument),
                       roff(meaning));
}

std::string flags_of(const CLI::App& command, bool of_scene) {
    std::string text;
    for (const CLI::Option* flag : command.get_options()) {
        if (flag == command.get_help_ptr() || (flag->get_group() == "Scene") != of_scene) continue;
        text +=
            entry(replace_all(flag->get_name(false, flag->nonpositional()), ",", ", "),
                  flag->get_expected_min() > 0 ? replace_all(flag->get_type_name(), ":{", "{") : "",
                  flag->get_description());
    }
    return text;
}

constexpr std::string_view page = R"(.TH STARWHEEL 1 "" "Starwheel {version}"
.SH NAME
starwheel \- render starfields and spirals as perfect loops
.SH SYNOPSIS
.B starwheel
.I COMMAND
.RI [ SCENE ]
.RI [ FLAGS ]
.SH DESCRIPTION
A frame is a pure function of a scene and a time, so a loop of any length closes without a
cross-fade.
.I SCENE
is a path if it has a / or ends in .toml, and otherwise a preset, or failing that a file.
Standard output carries only data.
.SH EXAMPLES
.nf
starwheel render warp \-o warp.mp4
starwheel render spiral \-\-max\-bytes 8MB \-o spiral.gif
starwheel show tunnel \-\-all > mine.toml
starwheel design mine.toml
.fi
.SH COMMANDS
{commands}.SH SCENE FLAGS
Every command that takes a scene applies these in the order given.
{scene_flags}.SH PRESETS
{presets}.SH EXIT STATUS
0 when done, 1 after a failure while working, 2 for bad input, and 3 for a scene or a video that flashes.
.SH FILES
Under the installation's prefix:
.TP
.I share/doc/starwheel/
The manual.
.TP
.I share/starwheel/scene.schema.json
The JSON Schema of scene files.
.SH SEE ALSO
.BR ffmpeg (1),
.BR xscreensaver (1)
)";

class ManCommand final : public Command {
public:
    explicit ManCommand(CLI::App& app) : Command(app.add_subcommand("man")->group("")), app_(app) {}

    Failure run() override {
        std::string commands;
        for (const CLI::App* command : listed_commands(app_)) {
            commands += fmt::format(".SS {}\n{}\n{}", command->get_name(),
                                    roff(command->get_description()), flags_of(*command, false));
        }
        std::string names;
        for (const Preset& preset : presets())
            names += entry(preset.name, "", preset.description());
        return print_data(fmt::format(
            page, fmt::arg("version", STARWHEEL_VERSION), fmt::arg("commands", commands),
            fmt::arg("scene_flags", flags_of(*app_.get_subcommand("render"), true)),
            fmt::arg("presets", names)));
    }

private:
    const CLI::App& app_;
};

}  // namespace

std::unique_ptr<Command> add_man(CLI::App& app) {
    return std::make_unique<ManCommand>(app);
}

}  // namespace starwheel
