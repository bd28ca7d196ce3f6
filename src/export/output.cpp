#include "export/output.h"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "base/text.h"

namespace starwheel {

namespace fs = std::filesystem;

namespace {

std::string read_part_of_file(const std::string& path, uint64_t most_bytes, bool is_end) {
    std::error_code not_regular;
    const uint64_t size = fs::file_size(path, not_regular);
    if (not_regular) return {};
    std::string bytes(std::min(size, most_bytes), '\0');
    std::ifstream file(path, std::ios::binary);
    if (is_end) file.seekg(static_cast<std::streamoff>(size - bytes.size()));
    file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    return file ? bytes : std::string();
}

}  // namespace

Failure check_not_input(const std::string& path, std::span<const std::string> inputs) {
    for (const std::string& input : inputs) {
        std::error_code absent;
        if (fs::equivalent(input, path, absent))
            return Error{"this is one of the scene's own files", "name another output", {path}};
    }
    return std::nullopt;
}

Failure check_room(const std::string& path, double more_bytes, const std::string& name) {
    std::error_code unknown;
    const auto free_bytes = static_cast<double>(fs::space(path, unknown).available);
    if (unknown || more_bytes <= free_bytes) return std::nullopt;
    return Error{fmt::format("this would take about {}, and the disk has {} free",
                             as_bytes(more_bytes), as_bytes(free_bytes)),
                 "make it shorter or smaller, or write it elsewhere",
                 {name}};
}

std::string read_end_of_file(const std::string& path, uint64_t most_bytes) {
    return read_part_of_file(path, most_bytes, true);
}

std::string read_start_of_file(const std::string& path, uint64_t most_bytes) {
    return read_part_of_file(path, most_bytes, false);
}

Failure save_file(const std::string& path, std::span<const uint8_t> bytes) {
    const auto output = Output::open(path);
    if (!output) return output.error();
    if (auto failure = (*output)->write(bytes, Cancel())) return failure;
    const auto written = (*output)->commit();
    return written ? Failure{} : written.error();
}

std::string unused_name(const std::string& stem, std::string_view extension) {
    std::error_code ignored;
    std::string name = fmt::format("{}.{}", stem, extension);
    for (int number = 2; fs::exists(fs::symlink_status(name, ignored)); ++number)
        name = fmt::format("{}-{}.{}", stem, number, extension);
    return name;
}

}  // namespace starwheel
