#include "platform/file_system.h"

#include <algorithm>
#include <cerrno>

#include "platform/file_stamp.h"
#include "platform/windows/system.h"

namespace starwheel {

namespace fs = std::filesystem;

namespace {

std::error_code error_unless(BOOL succeeded) {
    return succeeded != 0 ? std::error_code() : windows_error();
}

// Virus scanners and indexers open a new file for a moment, so a held one is tried for a second.
template <class Action>
std::error_code with_patience(const Action& action) {
    for (int tries = 1;; ++tries) {
        const std::error_code error = action();
        if (error != held_open || tries == 20) return error;
        ::Sleep(50);
    }
}

std::error_code try_exclusive_access(const fs::path& path) {
    return open_handle(path, GENERIC_WRITE | DELETE, 0).error;
}

struct FileFacts : BY_HANDLE_FILE_INFORMATION {
    std::error_code error;
};

FileFacts facts_of(const fs::path& path) {
    FileFacts facts{};
    const OpenedFile file = open_handle(path, 0);
    facts.error = file.error
                      ? file.error
                      : error_unless(::GetFileInformationByHandle(file.handle.get(), &facts));
    return facts;
}

uint64_t joined(DWORD high, DWORD low) {
    return uint64_t{high} << 32 | low;
}

// Of a link itself.
std::optional<DWORD> attributes_of(const SystemPath& path) {
    const DWORD attributes =
        path.error ? INVALID_FILE_ATTRIBUTES : ::GetFileAttributesW(path.text.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES ? std::optional(attributes) : std::nullopt;
}

// A file in OneDrive is a reparse point too, but stands for no other name.
bool is_link(const fs::path& path) {
    const OpenedFile itself =
        open_handle(path, 0, share_all, OPEN_EXISTING,
                    FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO info{};
    ::GetFileInformationByHandleEx(itself.handle.get(), FileAttributeTagInfo, &info, sizeof info);
    return (info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
           IsReparseTagNameSurrogate(info.ReparseTag) != 0;
}

// Scenes are written with these on every system.
std::string with_forward_slashes(const fs::path& path) {
    std::string text = to_utf8(path.native());
    std::ranges::replace(text, '\\', '/');
    return text;
}

std::wstring volume_of(const fs::path& path) {
    const SystemPath whole(path);
    std::wstring volume(whole.text.size() + 2, L'\0');
    ::GetVolumePathNameW(whole.text.c_str(), volume.data(), static_cast<DWORD>(volume.size()));
    return volume.substr(0, volume.find(L'\0'));
}

}  // namespace

FileStatus status_of(const fs::path& path) {
    // Opening a named pipe would use up its reader.
    if (const SystemPath whole(path); whole.is_device && !whole.error)
        return {FileStatus::Kind::other};
    const FileFacts facts = facts_of(path);
    if (facts.error) return {.error = facts.error};
    if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return {FileStatus::Kind::folder};
    return {FileStatus::Kind::regular, joined(facts.nFileSizeHigh, facts.nFileSizeLow)};
}

FileStamp stamp_of(const std::string& path) {
    const FileFacts facts = facts_of(to_utf16(path));
    if (facts.error) return {};
    return {static_cast<int64_t>(joined(facts.nFileIndexHigh, facts.nFileIndexLow)),
            static_cast<int64_t>(joined(facts.nFileSizeHigh, facts.nFileSizeLow)),
            facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime};
}

bool name_is_taken(const fs::path& path) {
    return attributes_of(SystemPath(path)).has_value();
}

bool is_same_file(const fs::path& one, const fs::path& other) {
    if (!is_file(one) || !is_file(other)) return false;
    const FileFacts a = facts_of(one);
    const FileFacts b = facts_of(other);
    // Some network drives give every file the same index.
    return a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           stamp_of(one.string()) == stamp_of(other.string());
}

std::vector<std::string> names_beside(const fs::path& path) {
    std::vector<std::string> names;
    const SystemPath folder(path.parent_path() / ".");
    const std::wstring pattern = folder.text + (folder.text.ends_with(L'\\') ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    const HANDLE search = ::FindFirstFileW(pattern.c_str(), &entry);
    if (search == INVALID_HANDLE_VALUE) return names;
    do {
        std::string name = to_utf8(entry.cFileName);
        if (name != "." && name != "..") names.push_back(std::move(name));
    } while (::FindNextFileW(search, &entry) != 0);
    ::FindClose(search);
    return names;
}

std::optional<uint64_t> free_bytes(const fs::path& path) {
    ULARGE_INTEGER bytes;
    if (!path_exists(path) ||
        ::GetDiskFreeSpaceExW(volume_of(path).c_str(), &bytes, nullptr, nullptr) == 0)
        return std::nullopt;
    return bytes.QuadPart;
}

InputFile open_to_read(const fs::path& path) {
    const SystemPath whole(path);
    // N keeps child processes from inheriting it.
    InputFile file(whole.error ? nullptr : ::_wfopen(whole.text.c_str(), L"rbN"));
    if (!file) {
        const int reason = whole.error ? ENOENT : errno;
        errno = is_folder(path) ? EISDIR : reason;
    }
    return file;
}

std::error_code check_writable(const fs::path& path) {
    return with_patience([&] { return try_exclusive_access(path); });
}

std::error_code make_folder(const fs::path& path) {
    const SystemPath whole(path);
    return whole.error ? whole.error
                       : error_unless(::CreateDirectoryW(whole.text.c_str(), nullptr));
}

std::error_code move_file(const fs::path& from, const fs::path& to) {
    const SystemPath source(from);
    const SystemPath target(to);
    if (target.error) return target.error;
    return with_patience([&] {
        const std::error_code error = error_unless(
            ::MoveFileExW(source.text.c_str(), target.text.c_str(), MOVEFILE_REPLACE_EXISTING));
        // A target that is held open is reported as a denial of access.
        const bool is_held =
            error == std::errc::permission_denied && try_exclusive_access(to) == held_open;
        return is_held ? windows_error(ERROR_SHARING_VIOLATION) : error;
    });
}

std::error_code remove_path(const fs::path& path) {
    const SystemPath whole(path);
    const auto attributes = attributes_of(whole);
    if (!attributes) return {};
    const bool is_directory = (*attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    if (is_directory && !is_link(path)) {
        for (const std::string& name : names_beside(path / "")) {
            if (const std::error_code error = remove_path(path / name)) return error;
        }
    }
    return with_patience([&] {
        return error_unless(is_directory ? ::RemoveDirectoryW(whole.text.c_str())
                                         : ::DeleteFileW(whole.text.c_str()));
    });
}

// A new file takes its permissions from its folder.
void copy_permissions(const fs::path& /*from*/, const fs::path& /*to*/) {}

fs::path follow_links(fs::path path) {
    if (!is_link(path)) return path;
    const OpenedFile target = open_handle(path, 0);
    const std::wstring name = text_from([&](wchar_t* into, DWORD room) {
        return ::GetFinalPathNameByHandleW(target.handle.get(), into, room, 0);
    });
    return name.empty() ? path : fs::path(name);
}

fs::path absolute_path(const fs::path& path) {
    const std::wstring whole = full_path_name(path);
    return whole.empty() ? path : fs::path(whole);
}

std::string path_beside(const fs::path& path, const std::string& name) {
    // std::filesystem would put the drive of `path` before the name of a network share.
    const bool is_shared = with_forward_slashes(name).starts_with("//");
    return with_forward_slashes(is_shared ? fs::path(name) : path.parent_path() / name);
}

std::string relative_path(const fs::path& file, const fs::path& folder) {
    const fs::path whole = absolute_path(file);
    const fs::path way = whole.lexically_relative(absolute_path(folder));
    const bool is_near = !way.empty() && volume_of(file) == volume_of(folder);
    return with_forward_slashes(is_near ? way : whole);
}

}  // namespace starwheel
