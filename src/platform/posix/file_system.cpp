#include "platform/file_system.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace starwheel {

namespace fs = std::filesystem;

namespace {

std::error_code error_of_call(int result) {
    return {result == 0 ? 0 : errno, std::generic_category()};
}

}  // namespace

FileStatus status_of(const fs::path& path) {
    struct stat file {};
    if (const std::error_code error = error_of_call(::stat(path.c_str(), &file)))
        return {.error = error};
    if (S_ISREG(file.st_mode))
        return {FileStatus::Kind::regular, static_cast<uint64_t>(file.st_size)};
    return {S_ISDIR(file.st_mode) ? FileStatus::Kind::folder : FileStatus::Kind::other};
}

bool name_is_taken(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(fs::symlink_status(path, ignored));
}

bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code absent;
    return fs::equivalent(one, other, absent);
}

std::vector<std::string> names_beside(const fs::path& path) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry("." / path.parent_path(), error), end; !error && entry != end;
         entry.increment(error))
        names.push_back(entry->path().filename());
    return names;
}

std::optional<uint64_t> free_bytes(const fs::path& path) {
    std::error_code unknown;
    const uint64_t bytes = fs::space(path, unknown).available;
    return unknown ? std::nullopt : std::optional(bytes);
}

InputFile open_to_read(const fs::path& path) {
    return InputFile(std::fopen(path.c_str(), "rb"));
}

std::error_code check_writable(const fs::path& path) {
    return error_of_call(::access(path.c_str(), W_OK));
}

std::error_code make_folder(const fs::path& path) {
    return error_of_call(::mkdir(path.c_str(), 0777));
}

std::error_code move_file(const fs::path& from, const fs::path& to) {
    return error_of_call(std::rename(from.c_str(), to.c_str()));
}

std::error_code remove_path(const fs::path& path) {
    std::error_code error;
    fs::remove_all(path, error);
    return error;
}

void copy_permissions(const fs::path& from, const fs::path& to) {
    std::error_code error;
    const fs::perms permissions = fs::status(from, error).permissions() & fs::perms::all;
    if (!error) fs::permissions(to, permissions, error);
}

fs::path follow_links(fs::path path) {
    constexpr int most_links = 64;  // Ends a chain that leads back to itself.
    std::error_code not_a_link;
    for (int count = 0; count < most_links; ++count) {
        const fs::path target = fs::read_symlink(path, not_a_link);
        if (target.empty()) break;
        path = path.parent_path() / target;
    }
    return path;
}

fs::path absolute_path(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path, error);
    return error ? path : whole;
}

std::string path_beside(const fs::path& path, const std::string& name) {
    return path.parent_path() / name;
}

std::string relative_path(const fs::path& file, const fs::path& folder) {
    std::error_code ignored;
    return fs::proximate(file, folder, ignored);
}

}  // namespace starwheel
