#include "platform/posix/replace_process.h"

#include <unistd.h>

#include <cerrno>

namespace starwheel {

std::error_code replace_process(const std::filesystem::path& program, char** arguments) {
    ::execv(program.c_str(), arguments);
    return {errno, std::generic_category()};
}

}  // namespace starwheel
