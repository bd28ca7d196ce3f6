#include <fmt/format.h>

#include <cstdlib>

#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/flags.h"
#include "cli/open_window.h"
#include "scene/presets.h"

namespace starwheel {
namespace {

// xscreensaver's description of its settings dialog.
std::string settings_dialog() {
    std::string options;
    for (const Preset& preset : presets()) {
        if (preset.has_stripes) continue;
        options += fmt::format("    <option id=\"{0}\" _label=\"{0}\"{1}/>\n", preset.name,
                               preset.name == screensaver_scene
                                   ? ""
                                   : fmt::format(" arg-set=\"--scene {}\"", preset.name));
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="starwheel" _label="Starwheel">
  <command arg="--root"/>
  <select id="preset">
{}  </select>
  <file id="file" _label="Or a scene file" arg="--scene %"/>
  <number id="fps" type="slider" arg="--fps %" _label="Frames a second" _low-label="10" _high-label="120" low="10" high="120" default="30"/>
  <_description>
Starfields, bubbles and spirals, newly seeded each time.
  </_description>
</screensaver>
)",
                       options);
}

class ScreensaverCommand final : public Command {
public:
    explicit ScreensaverCommand(CLI::App& app)
        : Command(app.add_subcommand("screensaver",
                                     "Plays without end, for xscreensaver or on its own.")),
          live_flags_(parser(), screensaver_scene) {
        parser().add_flag("--root")->description(
            "As xscreensaver passes it; the window is in XSCREENSAVER_WINDOW.");
        parser()
            .add_option("--window-id", window_, "Draws in the window with this number.")
            ->envname("XSCREENSAVER_WINDOW")
            ->type_name("ID");
        parser().add_flag("--settings", settings_,
                          "Prints xscreensaver's settings dialog instead.");
    }

    Failure run() override {
        if (settings_) return print_data(settings_dialog());
        const auto live = live_flags_.request();
        if (!live) return live.error();
        WindowRequest request{WindowRequest::Kind::screensaver, *live};
        if (const std::string id(trimmed(window_)); !id.empty()) {
            char* end = nullptr;
            request.host_window =
                std::strtoull(id.c_str(), &end, lower_case(id).starts_with("0x") ? 16 : 10);
            if (*end != '\0')
                return Error{in_quotes(id) + " is not a window's number",
                             "it is decimal, or hexadecimal after 0x"};
        }
        return open_window(request);
    }

private:
    LiveFlags live_flags_;
    std::string window_;
    bool settings_ = false;
};

}  // namespace

std::unique_ptr<Command> add_screensaver(CLI::App& app) {
    return std::make_unique<ScreensaverCommand>(app);
}

}  // namespace starwheel
