#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace starwheel {

// A file name with a place for a frame's number, such as frame%04d.png.
struct SequenceName {
    std::string before;
    int digits = 0;
    std::string after;

    // In the path's last part. Any other percent sign is only a character, as in 50%done.png.
    static std::optional<SequenceName> find(const std::string& path);
    [[nodiscard]] std::string of(int64_t number) const;
    // The number that gives this file name, if any does.
    [[nodiscard]] std::optional<int64_t> number_in(std::string_view name) const;
};

}  // namespace starwheel
