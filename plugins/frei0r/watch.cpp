#include "frei0r/watch.h"

#include <fmt/format.h>

namespace starwheel::frei0r {
namespace {

std::string version_of(const std::filesystem::path& path) {
    std::error_code missing;  // Both calls then return a value that no file has.
    return fmt::format("{} {} {}\n", path.string(), std::filesystem::file_size(path, missing),
                       std::filesystem::last_write_time(path, missing).time_since_epoch().count());
}

}  // namespace

void Watch::add(const std::filesystem::path& path) {
    paths_.push_back(path);
    versions_ += version_of(path);
}

bool Watch::has_changed() const {
    std::string now;
    for (const auto& path : paths_) now += version_of(path);
    return now != versions_;
}

}  // namespace starwheel::frei0r
