#include "cli/console.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/text.h"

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

void print_notes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) print_message("note: " + printable(note) + '\n');
}

}  // namespace starwheel
