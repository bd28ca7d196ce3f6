#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "assets/font_file.h"
#include "cli/windows.h"

namespace starwheel {
namespace {

char** arguments = nullptr;

}  // namespace

void remember_arguments(char** argv) {
    arguments = argv;
}

Failure open_window(const WindowRequest& /*request*/) {
    const std::filesystem::path program = helper_folder() / "starwheel-windows";
    ::execv(program.c_str(), arguments);
    return Error{
        "cannot run the part that opens windows: " + std::generic_category().message(errno),
        "install Starwheel whole, with cmake --install",
        {program},
        ErrorCode::failed};
}

}  // namespace starwheel
