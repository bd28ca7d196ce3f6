// What Starwheel asks of the disk. MinGW's std::filesystem fails on long paths and network shares,
// and fopen there reads names in the host's code page, so the rest of the code uses these instead.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace starwheel {

struct FileStatus {
    enum class Kind { missing, regular, folder, other };

    Kind kind = Kind::missing;
    uint64_t size = 0;           // Of a regular file.
    std::error_code error = {};  // Why it is missing.
};
// Follows links.
FileStatus status_of(const std::filesystem::path& path);

inline bool path_exists(const std::filesystem::path& path) {
    return status_of(path).kind != FileStatus::Kind::missing;
}
inline bool is_file(const std::filesystem::path& path) {
    return status_of(path).kind == FileStatus::Kind::regular;
}
inline bool is_folder(const std::filesystem::path& path) {
    return status_of(path).kind == FileStatus::Kind::folder;
}
// Also true of a link that leads nowhere.
bool name_is_taken(const std::filesystem::path& path);
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

// The names in the folder of `path`. There are none if it cannot be read.
std::vector<std::string> names_beside(const std::filesystem::path& path);
// On the disk that holds an existing file or folder.
std::optional<uint64_t> free_bytes(const std::filesystem::path& path);

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using InputFile = std::unique_ptr<std::FILE, CloseFile>;
// If this is null, errno says why.
InputFile open_to_read(const std::filesystem::path& path);

// The error for a file that cannot be replaced because another program has it open.
inline constexpr std::errc held_open = std::errc::text_file_busy;

// Fails unless this user may replace the existing file.
std::error_code check_writable(const std::filesystem::path& path);
// Fails if the name is taken.
std::error_code make_folder(const std::filesystem::path& path);
// In one step, replacing any file at `to`.
std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to);
// A folder goes with all that it holds. It is no failure if there is nothing to remove.
std::error_code remove_path(const std::filesystem::path& path);
void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to);

// The file that a path leads to through symbolic links, whether or not that file exists.
std::filesystem::path follow_links(std::filesystem::path path);
// The path itself if that fails.
std::filesystem::path absolute_path(const std::filesystem::path& path);
// Where `name` leads when it is written in the file at `path`.
std::string path_beside(const std::filesystem::path& path, const std::string& name);
// The way from the folder to the file, or the file's whole path if there is none.
std::string relative_path(const std::filesystem::path& file, const std::filesystem::path& folder);

}  // namespace starwheel
