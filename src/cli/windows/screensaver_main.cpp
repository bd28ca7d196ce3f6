// Starwheel.scr. Windows starts it with /s to play, /p WINDOW for the preview, and /c:WINDOW or
// nothing for the settings. Either case, a dash, and a space or a colon all occur.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.h"
#include "cli/program.h"
#include "platform/standard_streams.h"
#include "window/windows/screensaver_settings.h"
#include "window/windows/system_dialogs.h"

int main(int argc, char** argv) {
    using namespace starwheel;
    const std::string line =
        lower_case(fmt::format("{}", fmt::join(program_arguments(argc, argv), ":")));
    const char mode = line.size() > 1 ? line[1] : 'c';
    const std::string window = line.substr(line.rfind(':') + 1);
    if (mode == 'c') {
        edit_screensaver_settings(parse_whole(window, 0, UINT32_MAX).value_or(0));
        return 0;
    }
    if (mode != 's' && mode != 'p') {
        show_error_box("error: the screensaver takes /s to play, /p WINDOW or /c for its settings");
        return static_cast<int>(ErrorCode::bad_input);
    }

    const SceneRequest scene = load_screensaver_settings().scene_request();
    std::vector<std::string> arguments{"screensaver", "--scene=" + scene.argument};
    for (const SceneRequest::Override& change : scene.overrides)
        arguments.push_back(fmt::format("--{}={}", change.key, change.value));
    if (mode == 's') return run_program(std::move(arguments), show_error_box);
    // The preview restarts with each click in Windows's dialog, so it opens no box.
    arguments.push_back("--window-id=" + window);
    return run_program(std::move(arguments), [](std::string_view /*message*/) {});
}
