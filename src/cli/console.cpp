#include "cli/console.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace starwheel {

Failure print_data(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() &&
        std::fflush(stdout) == 0) {
        return std::nullopt;
    }
    return Error{"cannot write here: " + std::generic_category().message(errno),
                 "",
                 {"standard output"},
                 ErrorCode::failed};
}

void print_message(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace starwheel
