#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/error.h"

namespace starwheel {

struct ProgramExit {
    bool succeeded;
    std::string messages;  // The start of its standard error.
};

// Runs what `find_program` names, with no shell, and hands its standard output to `take` in blocks
// that are full but for the last. A failure from `take` ends the program and is returned. Unlike
// `Process`, this installs no signal handler, so a library may use it inside another's program.
Result<ProgramExit> read_program_output(std::vector<std::string> arguments,
                                        std::span<uint8_t> block,
                                        const std::function<Failure(size_t bytes)>& take);

}  // namespace starwheel
