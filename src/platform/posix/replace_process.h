#pragma once

#include <filesystem>
#include <system_error>

namespace starwheel {

// Runs another program in place of this one. It returns only if that fails.
std::error_code replace_process(const std::filesystem::path& program, char** arguments);

}  // namespace starwheel
