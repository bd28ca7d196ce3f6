#include "cli/open_window.h"
#include "platform/module.h"
#include "platform/posix/replace_process.h"

namespace starwheel {
namespace {

char** arguments = nullptr;

}  // namespace

void remember_arguments(char** argv) {
    arguments = argv;
}

Failure open_window(const WindowRequest& /*request*/) {
    const std::filesystem::path program = libexec_folder() / "starwheel-windows";
    const std::error_code error = replace_process(program, arguments);
    return Error{"cannot run the part that opens windows: " + error.message(),
                 "install Starwheel whole, with cmake --install",
                 {program},
                 ErrorCode::failed};
}

}  // namespace starwheel
