// starwheel-designer.exe: `starwheel design` without a console.
#include "cli/program.h"
#include "platform/standard_streams.h"
#include "window/windows/system_dialogs.h"

int main(int argc, char** argv) {
    using namespace starwheel;
    std::vector<std::string> arguments = program_arguments(argc, argv);
    // From the Start menu, the current folder is no place for the user's files.
    if (arguments.empty()) enter_videos_folder();
    arguments.insert(arguments.begin(), "design");
    return run_program(std::move(arguments), show_error_box);
}
