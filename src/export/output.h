#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "platform/output.h"

namespace starwheel {

// Refuses to replace a file that the scene came from.
Failure check_not_input(const std::string& path, std::span<const std::string> inputs);

// Refuses if the disk that holds `path` lacks room for that many more bytes.
Failure check_room(const std::string& path, double more_bytes, const std::string& name);

// At most that many of a regular file's last bytes. Empty for a file that cannot be read.
std::string read_end_of_file(const std::string& path, uint64_t most_bytes = UINT64_MAX);
// The same of its first bytes.
std::string read_start_of_file(const std::string& path, uint64_t most_bytes);

// A whole file, or none of it.
Failure save_file(const std::string& path, std::span<const uint8_t> bytes);

}  // namespace starwheel
