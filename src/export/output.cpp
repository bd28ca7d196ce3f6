#include "export/output.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace starwheel {
namespace {

std::string read_part_of_file(const std::string& path, uint64_t most_bytes, bool is_end) {
    const uint64_t size = status_of(path).size;
    File file;
    if (size == 0 || file.open(path, File::Mode::read)) return {};
    std::string bytes(std::min(size, most_bytes), '\0');
    for (size_t done = 0; done < bytes.size();) {
        std::span rest(reinterpret_cast<uint8_t*>(&bytes[done]), bytes.size() - done);
        if (file.read_at((is_end ? size - bytes.size() : 0) + done, rest) || rest.empty())
            return {};
        done += rest.size();
    }
    return bytes;
}

}  // namespace

Failure check_not_input(const std::string& path, std::span<const std::string> inputs) {
    for (const std::string& input : inputs) {
        if (is_same_file(input, path))
            return Error{"this is one of the scene's own files", "name another output", {path}};
    }
    return std::nullopt;
}

Failure check_room(const std::string& path, double more_bytes, const std::string& name) {
    const auto available = free_bytes(path);
    if (!available || more_bytes <= static_cast<double>(*available)) return std::nullopt;
    return Error{fmt::format("this would take about {}, and the disk has {} free",
                             as_bytes(more_bytes), as_bytes(static_cast<double>(*available))),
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

}  // namespace starwheel
