#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace starwheel::frei0r {

// Tells when a file has been edited, made or removed.
class Watch {
public:
    // Call it before the file is read, so that no edit can fall between the two.
    void add(const std::filesystem::path& path);

    [[nodiscard]] bool has_changed() const;
    // Names the files, as they were when added.
    [[nodiscard]] const std::string& versions() const { return versions_; }

private:
    std::vector<std::filesystem::path> paths_;
    std::string versions_;
};

}  // namespace starwheel::frei0r
